import pytest

from goalgraph.domain.quantities import read_quantities

LB, INCH = 0.45359237, 0.0254
AMOUNTS = {
    "INR": {
        145_000: ["₹1.45 lakh", "Rs. 1.45 Lakhs", "₹1.45L", "₹1.45 L", "₹1,45,000", "1.45 lakh"],
        150_000: ["1 lakh 50 thousand rupees", "INR 1.5 lacs", "1.5 लाख रुपये"],
        145_500: ["₹1.455 lakh", "₹1.455-lakh"],
        12_000_000: ["₹1.2 crore", "₹1.2 Cr", "Rs 1 crore 20 lakh"],
        2e12: ["₹2 lakh crore"],
    },
    "JPY": {
        39_800: [
            "3万9800円",
            "3万9,800円",
            "３万９８００円",
            "3.98万円",
            "３９，８００円",
            "¥3万9800",
        ],
        25_000: ["2万5千円"],
        10_005: ["1万5円"],
        120_000_000: ["1億2000万円", "1億2千万円", "1.2億円"],
        123_456_789: ["1億2345万6789円"],
        35_000_000: ["3千5百万円"],
    },
    "CNY": {12_000: ["1万2元", "1.2萬元"], 350_000_000: ["3亿5000万元"]},
    "KRW": {39_800: ["3만 9800원", "3만9천8백원"], 120_000_000: ["1억 2천만 원"]},
    "USD": {1_200_000: ["$1.2M", "$1.2 million"], 2e9: ["$2B"]},
    "EUR": {1_200_000: ["1,2 Mio. €", "1,2 Millionen Euro"]},
    "mass": {
        3.5 * LB: ["3 lb 8 oz", "3lb8oz", "3 lbs. 8 oz", "3 pounds, 8 ounces", "3½ lb", "3 1/2 lb"],
        158 * LB: ["11 st 4 lb"],
        0.75 * LB: ["3/4 lb"],
        1.5: ["1 kg 500 g"],
    },
    "length": {
        70 * INCH: ["5'10\"", "5′ 10″", "5’10”", "5'10", "5 ft 10 in", "5 foot 10", "5-foot-10"],
        1.8: ["1m80", "1 m 80 cm"],
    },
    "time": {
        9.75: [
            "9h 45m",
            "9:45 hours",
            "9h45",
            "9 h 45",
            "9hr 45min",
            "9 hours and 45 minutes",
            "9時間45分",
        ],
        1.5: ["1時間半", "1 and a half hours", "1 Std. 30 Min", "1 heure 30", "1小时30分钟"],
        1.51: ["1h 30m 36s"],
        2.5 / 60: ["2m 30s"],
        28: ["1d 4h"],
        2.5 * 8760: ["2 years 6 months"],
    },
}


@pytest.mark.parametrize(
    ("kind", "value", "text"),
    [
        (k, v, text)
        for k, values in AMOUNTS.items()
        for v, texts in values.items()
        for text in texts
    ],
)
def test_an_amount_in_several_parts_is_one_amount(kind, value, text):
    (found,) = read_quantities(f"About {text}, they say.")
    assert (found.unit or found.dimension, found.written) == (kind, text)
    assert (found.low, found.high) == pytest.approx((value, value), rel=1e-5)


@pytest.mark.parametrize(
    ("text", "ends"),
    [
        ("₹1.2-1.5 lakh", (120_000, 150_000)),
        ("₹90,000 to ₹1.2 lakh", (90_000, 120_000)),
        ("3～5万円", (30_000, 50_000)),
        ("3万～3万9800円", (30_000, 39_800)),
        ("$500-2k", (500, 2_000)),
        ("$1M-2M", (1e6, 2e6)),
    ],
)
def test_a_range_shares_a_multiplier_only_where_that_keeps_it_in_order(text, ends):
    (found,) = read_quantities(text)
    assert (found.low, found.high) == pytest.approx(ends)


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("bags of 2 kg, 500 g", ["2 kg", "500 g"]),
        ("3 lb 56 oz", ["3 lb", "56 oz"]),
        ("8 h 20 % left", ["8 h", "20 %"]),
        ("6 ft 2 seats", ["6 ft", "2 seats"]),
        ("9 hours\n45 minutes", ["9 hours", "45 minutes"]),
        ("a 50m2 flat", ["50m2"]),
        ("2 years, 30 days", ["2 years", "30 days"]),
        ("8h-9h 30m", ["8h", "9h 30m"]),
        ("8/16 GB", ["16 GB"]),
        ("$25 XL", ["$25"]),
        ("2 lakh users, 3 lakhs riders", []),
        ("at 51°30'10\"", []),
    ],
)
def test_neighbours_stay_apart(text, written):
    assert [found.written for found in read_quantities(text)] == written
