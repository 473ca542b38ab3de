"""The command, C and Python give the same answers."""

import ctypes
import json
import subprocess
import tempfile
import unittest
from ctypes import c_bool, c_char_p, c_size_t, c_void_p
from pathlib import Path

import tshape

UNET = "examples/unet.pbtxt"
CUSTOM = "examples/custom.pbtxt"
CLASSIFIER = "examples/classifier.tflite.json"
# A model that runs, one that fails, one with warnings, and one whose tensors become empty.
CASES = [(UNET, "1,h,w,3"), (UNET, "1,250,256,3"), (CUSTOM, "1,8,3"), (CLASSIFIER, "2,8,8,3"), (CLASSIFIER, "0,8,8,3")]

library = ctypes.CDLL("shape/c/libtshape.so")


def c(name, *arguments, gives=c_void_p):
    function = getattr(library, f"tshape_{name}")
    function.restype = gives
    result = function(*(c_char_p(x.encode()) if isinstance(x, str) else x for x in arguments))
    return c_void_p(result) if gives is c_void_p else result


def c_question(model, shape):
    inputs = c("inputs_new", None)
    c("inputs_add_shape", inputs, None, shape, None)
    return c("model_load", model, None, None), inputs


def c_text(handle):
    return c("text_data", handle, gives=c_char_p).decode()


def from_c(reply):
    text, document = (c_text(c("reply_write", reply, format, None)) for format in ("text", "json"))
    return c("reply_is_refused", reply, gives=c_bool), text, document


def from_command(*words):
    text, document = (
        subprocess.run(["shape/cli/tshape", *words, "--format", format], capture_output=True, text=True)
        for format in ("text", "json")
    )
    return text.returncode != 0, text.stdout, document.stdout


class InterfacesTest(unittest.TestCase):
    def setUp(self):
        self.maxDiff = None
        self.out = str(Path(self.enterContext(tempfile.TemporaryDirectory())) / "out")

    def test_questions_about_a_model(self):
        refusals = set()
        for name, flags, arguments, options in [
            ("infer", [], [], {}),
            ("sizes", [], [], {}),
            ("explain", [], [None], {}),
            ("explain", ["@0"], ["@0"], {"tensor": "@0"}),
            ("memory", [], [], {}),
            ("cost", [], [], {}),
            ("annotate", ["-o", self.out], [self.out], {"out": self.out}),
        ]:
            for model, shape in CASES:
                for strict in False, True:
                    with self.subTest(name=name, model=model, shape=shape, strict=strict):
                        answer = from_command(name, model, *flags, "-i", shape, *["--strict"] * strict)
                        reply = c(f"ask_{name}", *c_question(model, shape), c_bool(strict), *arguments, None)
                        self.assertEqual(from_c(reply), answer)
                        self.check_python(name, answer, model, shape, strict=strict, **options)
                        refusals.add((name, answer[0]))
        self.assertEqual(len(refusals), 12)

    def check_python(self, name, answer, *arguments, **options):
        is_refused, text, document = answer
        expected = json.loads(document)
        try:
            result = getattr(tshape, name)(*arguments, **options)
            self.assertTrue(not is_refused or name in ("sizes", "explain"))
        except tshape.ShapeError as error:
            self.assertTrue(is_refused)
            result = error.result
            if name == "annotate":
                self.assertEqual((expected.pop("written"), expected.pop("notes")), (None, []))
                text = text.removesuffix("Wrote nothing.\n")
        fields = result.to_dict()
        if name == "annotate":
            del fields["tensors"]
        self.assertEqual((result.text() + "\n", fields), (text, expected))

    def test_resize(self):
        is_refused, text, document = from_command("resize", CLASSIFIER, "-i", "4,96,96,3", "-o", self.out)
        self.assertFalse(is_refused)
        plan = c("resize", *c_question(CLASSIFIER, "4,96,96,3"), None, c_size_t(0), c_bool(False), self.out, None)
        self.assertEqual(c_text(c("plan_json", plan, None)), document)
        self.check_python("resize", (is_refused, text, document), CLASSIFIER, "4,96,96,3", out=self.out)

    def test_check(self):
        paths = [UNET, CUSTOM]
        for strict in False, True:
            answer = is_refused, text, document = from_command("check", *paths, *["--strict"] * strict)
            self.assertEqual(is_refused, strict)
            array = (c_char_p * 2)(*map(str.encode, paths))
            self.assertEqual(from_c(c("ask_check", array, c_size_t(2), c_bool(strict), None, None)), answer)
            result = tshape.check(*paths, strict=strict)
            self.assertEqual((not result, result.text() + "\n"), (is_refused, text))
            self.assertEqual(result.to_dict()["models"], list(map(json.loads, document.splitlines())))

    def test_check_refuses_wrong_usage(self):
        self.assertRaisesRegex(tshape.Error, "no path", tshape.check)
        for jobs in -1, 2**40:
            self.assertRaisesRegex(tshape.Error, "jobs", tshape.check, UNET, jobs=jobs)

    def test_ops(self):
        answer = from_command("ops")
        self.assertEqual(from_c(c("ask_ops", None, None)), answer)
        self.check_python("ops", answer)


if __name__ == "__main__":
    unittest.main()
