"""Checks the manual's Python sessions, its excerpts and its links. manual_test.cc runs its commands."""

import doctest
import os
import re
import shutil
import tempfile
import unittest
from pathlib import Path

ROOT = Path.cwd()
PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]


def anchors(page):
    titles = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", title.lower()).replace(" ", "-") for title in titles}


def blocks(page, language):
    return re.findall(rf"^```{re.escape(language)}\n(.*?)^```", page.read_text(), re.MULTILINE | re.DOTALL)


class PagesTest(unittest.TestCase):
    def test_python_sessions_print_what_they_show(self):
        folder = tempfile.mkdtemp()
        self.addCleanup(shutil.rmtree, folder)
        self.addCleanup(os.chdir, ROOT)
        shutil.copytree("examples", f"{folder}/examples")
        os.chdir(folder)
        runner = doctest.DocTestRunner()
        for page in PAGES:
            runner.run(doctest.DocTestParser().get_doctest("\n".join(blocks(page, "python")), {}, page.name, None, 0))
        self.assertEqual(runner.failures, 0)
        self.assertGreater(runner.tries, 10)

    def test_the_cpp_example_is_from_a_program_that_is_run(self):
        (excerpt,) = blocks(ROOT / "docs/cpp.md", "c++")
        self.assertIn(" ".join(excerpt.split()), " ".join(Path("examples/shapes.cc").read_text().split()))

    def test_links_lead_to_pages_and_their_sections(self):
        for page in PAGES:
            for path, anchor in re.findall(r"\]\(([\w./-]*\.md|)(?:#([\w-]+))?\)", page.read_text()):
                with self.subTest(page=page.name, path=path, anchor=anchor):
                    self.assertIn(anchor, anchors(page.parent / path if path else page) | {""})

    def test_the_readme_lists_every_page(self):
        readme = Path("README.md").read_text()
        self.assertEqual([page.name for page in ROOT.glob("docs/*.md") if f"(docs/{page.name})" not in readme], [])
