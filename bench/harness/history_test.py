import tempfile
import unittest
from pathlib import Path

from bench.harness import history
from bench.harness.report import Figure

# Never edit it: it stands for the files that users have. A new version gets a file of its own.
FIRST_VERSION = Path(__file__).with_name("testdata") / "history_v1.jsonl"
RECORD = history.Record("2030-01-01T00:00:00+00:00", "abc", "µ", "gate", [Figure("a", 1.5, "s")])


class HistoryTest(unittest.TestCase):
    def setUp(self):
        self.path = Path(self.enterContext(tempfile.TemporaryDirectory()), "history.jsonl")

    def test_the_first_version_is_still_read(self):
        records, warnings = history.read(FIRST_VERSION)
        self.assertEqual(warnings, [])
        self.assertEqual([record.revision for record in records], ["1650b88", "1650b88-dirty"])
        self.assertEqual(records[0].figures, [Figure("load and infer: ResNet-50", 0.00113, "s")])

    def test_each_version_has_a_sample(self):
        self.assertTrue(FIRST_VERSION.with_name(f"history_v{history.VERSION}.jsonl").exists())

    def test_appending_keeps_what_was_there(self):
        self.path.write_bytes(FIRST_VERSION.read_bytes())
        history.append(self.path, RECORD)
        self.assertTrue(self.path.read_bytes().startswith(FIRST_VERSION.read_bytes()))
        self.assertEqual(history.read(self.path), (history.read(FIRST_VERSION)[0] + [RECORD], []))

    def test_the_folder_is_made(self):
        history.append(self.path / "deeper", RECORD)
        self.assertEqual(history.read(self.path / "deeper"), ([RECORD], []))

    def test_a_bom_crlf_blank_lines_and_new_fields_change_nothing(self):
        text = FIRST_VERSION.read_text().replace("\n", "\r\n\r\n").replace('"unit"', '"note": 1, "unit"')
        self.path.write_bytes(text.encode("utf-8-sig"))
        self.assertEqual(history.read(self.path), history.read(FIRST_VERSION))

    def test_a_bad_line_is_named_and_costs_no_other(self):
        for line, reason in [
            ('{"version": 1, "ti', "Unterminated"),
            ('{"version": 99}\n', "version 99"),
            ('{"version": 1}\n', "no 'figures'"),
            ("[]\n", "list"),
        ]:
            with self.subTest(line):
                self.path.write_text(line)
                history.append(self.path, RECORD)
                records, [warning] = history.read(self.path)
                self.assertEqual(records, [RECORD])
                self.assertRegex(warning, f":1 is left out: .*{reason}")
