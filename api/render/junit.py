"""The findings of `conform` as JUnit XML."""

from itertools import groupby
from xml.etree import ElementTree

from limitcheck.checkers.conformance.run_results import LEFT_OUT, Grade, RunVerdict
from limitcheck.render.terminal import printable
from limitcheck.spec.formats.documents import json_text


def junit_xml(found: RunVerdict) -> bytes:
    """A test case for each id, and one for the verdict if no failure accounts for it.

    Generated cases share an id, which is shown as passed only if every one of them passed.
    """
    root = ElementTree.Element("testsuites", name="limitcheck conform")
    suites: dict[str, ElementTree.Element] = {}

    def add(case_id: str, tag: str | None = None, message: str = "") -> None:
        suite = case_id.partition("/")[0]
        if suite not in suites:
            suites[suite] = ElementTree.SubElement(root, "testsuite", name=suite)
        case = ElementTree.SubElement(suites[suite], "testcase", classname=suite, name=case_id)
        if tag is not None:
            outcome = ElementTree.SubElement(case, tag, message=printable(message.split("\n")[0]))
            outcome.text = printable(message)

    for case_id, group in groupby(found.results, lambda result: result.id):
        results = list(group)
        last, left_out = results[-1], [r for r in results if r.grade in LEFT_OUT]
        if last.grade is Grade.FAILED and case_id in found.known_failures:
            add(case_id, "skipped", f"known failure: {last.reason}")
        elif last.grade is Grade.FAILED:
            add(case_id, "failure", f"{last.reason}\n{json_text(last.case)}")
        elif last.grade is Grade.UNSETTLED:
            add(case_id, "skipped", last.reason)
        elif left_out:
            share = f"{len(left_out)} of {len(results)} cases were not judged: " * (
                len(results) > 1
            )
            add(case_id, "skipped", share + left_out[0].reason)
        else:
            add(case_id)
    if not found.passed and not found.failures:
        add("run/verdict", "failure" if found.stale_known_failures else "error", found.summary)
    tags = {"tests": "testcase", "failures": "failure", "errors": "error", "skipped": "skipped"}
    for element in (root, *suites.values()):
        for attribute, tag in tags.items():
            element.set(attribute, str(len(list(element.iter(tag)))))
    del root.attrib["skipped"]  # Jenkins's schema has it only on a single suite.
    ElementTree.indent(root)
    return bytes(ElementTree.tostring(root, encoding="utf-8", xml_declaration=True)) + b"\n"
