"""Results as JUnit XML, which CI systems display."""

from collections.abc import Sequence
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from goalgraph.domain.evals.contract import UNHEALTHY, Result
from goalgraph.domain.evals.layout import OWN_SKILL
from goalgraph.domain.text import one_line


def junit_xml(results: Sequence[Result]) -> bytes:
    counts = {
        "tests": str(len(results)),
        "failures": str(sum(result.status in UNHEALTHY for result in results)),
        "errors": "0",
        "skipped": str(sum(result.status == "NO COVERAGE" for result in results)),
    }
    suites = Element("testsuites")
    suite = SubElement(suites, "testsuite", counts, name=OWN_SKILL)
    for result in results:
        case = SubElement(suite, "testcase", classname=OWN_SKILL, name=_legal(result.skill))
        details = _legal(result.details)
        if result.file:
            case.set("file", _legal(result.file))
        if result.status in UNHEALTHY:
            message = _legal("; ".join(result.failures) or result.status)
            SubElement(case, "failure", type=result.status, message=message).text = details
        elif result.status == "NO COVERAGE":
            SubElement(case, "skipped", message=details)
        else:
            SubElement(case, "system-out").text = details
    indent(suites)
    document: bytes = tostring(suites, "utf-8", xml_declaration=True)
    return document + b"\n"


def _legal(text: str) -> str:
    """XML has no way to write a control character, or the two non-characters."""
    return one_line(text.replace("\ufffe", " ").replace("\uffff", " "))
