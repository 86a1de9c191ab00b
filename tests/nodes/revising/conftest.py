from reviews import reviewed  # noqa: F401 (a fixture)
