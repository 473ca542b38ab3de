import concurrent.futures
import contextlib
import copy
import faulthandler
import gc
import html
import json
import multiprocessing
import operator
import os
import pickle
import resource
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
import time
import types
import unittest
from pathlib import Path

import tshape
from tshape._records import ByName, Record

COMMAND = "shape/cli/tshape"
UNET = "examples/unet.pbtxt"
PATCHES = "examples/patches.pbtxt"
CLASSIFIER = "examples/classifier.tflite.json"
FILTER = "examples/filter.tflite.json"
PLACEHOLDER = 'node {{ name: "{}" op: "Placeholder" attr {{ key: "dtype" value {{ type: DT_{} }} }} }}\n'
SAVED_MODEL = f"""meta_graphs {{
  meta_info_def {{ tags: "serve" }}
  graph_def {{ {PLACEHOLDER.format("x", "FLOAT")} }}
}}"""


def command(*words):
    return subprocess.run([COMMAND, *map(str, words)], capture_output=True, text=True).stdout


def weighty_graph():
    """A binary GraphDef that gathers by a constant, which is large enough to stay mapped."""

    def field(number, *parts):
        size = sum(map(len, parts))
        length = [size & 127 | 128, size >> 7 & 127 | 128, size >> 14] if size > 127 else [size]
        return bytes([number << 3 | 2, *length]) + b"".join(parts)

    def node(name, op, inputs=(), **attributes):
        entries = (field(5, field(1, key.encode()), field(2, value)) for key, value in attributes.items())
        return field(1, field(1, name), field(2, op), *(field(3, source) for source in inputs), *entries)

    int32 = b"\x30\x03"
    tensor = field(8, b"\x08\x03", field(2, tshape.convert((65536,), "pb")), field(4, bytes(4 << 16)))
    return (
        node(b"x", b"Placeholder", dtype=int32, shape=field(7, tshape.convert((None,), "pb")))
        + node(b"k", b"Const", dtype=int32, value=tensor)
        + node(b"y", b"Gather", [b"x", b"k"], Tparams=int32, Tindices=int32)
    )


class Case(unittest.TestCase):
    def setUp(self):
        self.folder = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.folder)


class LoadTest(Case):
    def test_every_kind_of_source_gives_the_same_model(self):
        data = Path(UNET).read_bytes()

        class Message:
            def SerializeToString(self):
                return data

        expected = tshape.infer(UNET)
        for source in Path(UNET), data, bytearray(data), memoryview(data), data.decode(), Message():
            self.assertEqual(tshape.load(source).infer(), expected)

    def test_a_text_may_have_any_line_ends(self):
        text = Path("examples/attention.mlir").read_text()
        for end in "\r\n", "\r":
            self.assertEqual(tshape.infer(text.replace("\n", end)).outputs, tshape.infer(text).outputs)

    def test_a_path_need_not_be_utf8(self):
        path = shutil.copy(UNET, self.folder / os.fsdecode(b"\xff.pb"))
        self.assertIn("<html", tshape.infer(path).html())

    def test_says_what_is_wrong(self):
        for call, error, message in [
            (lambda: tshape.load("nowhere.pb"), FileNotFoundError, "nowhere.pb"),
            (lambda: tshape.load(b"\xff\xfe\x00"), tshape.Error, "."),
            (lambda: tshape.load(3), TypeError, "not int"),
            (lambda: tshape.load(CLASSIFIER, signature="other"), tshape.Error, "serving_default"),
            (lambda: tshape.infer(UNET, {"picture": "1,2"}), tshape.Error, "image"),
            (lambda: tshape.infer(UNET, (1, 2.5)), tshape.Error, "2.5"),
            (lambda: tshape.infer(UNET, shapes="1,2"), TypeError, "shapes follow the model"),
            (lambda: tshape.load(UNET, inputs="1,2"), TypeError, "only for a live object"),
            (lambda: tshape.infer(UNET, image="1,2"), TypeError, "or in a dict"),
            (lambda: tshape.infer(UNET, 1, 8, 8, 3), TypeError, "one argument"),
            (lambda: tshape.infer(UNET, [(1, 8, 8, 3)]), TypeError, r"\*shapes"),
            (lambda: tshape.infer(UNET, rules="Op: a -> a"), TypeError, r"Rules\(text\)"),
            (lambda: tshape.explain(UNET, "tokens"), TypeError, "tensor='tokens'"),
            (lambda: tshape.explain(UNET, "1,8,8,3", "up2/concat:0"), TypeError, "tensor='up2/concat:0'"),
            (lambda: bool(tshape.sizes(UNET, (1, 9, 8, 3))), TypeError, "verdict"),
            (lambda: tshape.load(UNET).infer(outputs="mask"), TypeError, "loaded already"),
            (lambda: tshape.annotate(UNET, out="a\0b"), tshape.Error, "null"),
        ]:
            with self.assertRaisesRegex(error, message):
                call()

    def test_a_file_whose_weights_were_overwritten_is_not_read_again(self):
        path = self.folder / "model.pb"
        path.write_bytes(weighty_graph())
        model = tshape.load(path)
        result = model.infer()
        # It comes after the load, and would take any fault for fatal.
        faulthandler.enable()
        self.addCleanup(faulthandler.disable)
        path.write_bytes(b"")
        for call in model.infer, model.signatures, lambda: model.annotate(out=self.folder / "out"):
            self.assertRaisesRegex(tshape.Error, "load it again", call)
        self.assertEqual(result.tensors["k"].shape, (65536,))
        self.assertEqual(os.listdir(self.folder), ["model.pb"])

    def test_a_lack_of_memory_is_a_memory_error(self):
        path = self.folder / "model.pb"
        path.write_bytes(weighty_graph())
        os.truncate(path, 1 << 37)
        limits = resource.getrlimit(resource.RLIMIT_AS)
        self.addCleanup(resource.setrlimit, resource.RLIMIT_AS, limits)
        resource.setrlimit(resource.RLIMIT_AS, (1 << 36, limits[1]))
        for call in tshape.load, tshape.signatures:
            self.assertRaises(MemoryError, call, path)

    def test_a_small_thread_is_enough(self):
        calls = (
            f"func.func @f{i}(%x: !t) -> !t {{ %y = call @f{i + 1}(%x) : (!t) -> !t return %y : !t }}"
            for i in range(120)
        )
        text = "\n".join(["!t = tensor<?xf32>", *calls, "func.func @f120(%x: !t) -> !t { return %x : !t }"])
        formula = "(3*" * 45 + "n" + " + 1)//2" * 45

        def ask():
            result = tshape.infer(text, [formula], signature="f0")
            return str(result), result.tensors[0].shape[0] + 1, result.html()

        self.addCleanup(threading.stack_size, threading.stack_size(128 << 10))
        with concurrent.futures.ThreadPoolExecutor() as pool:
            self.assertEqual(pool.submit(ask).result(), ask())

    def test_the_fields_of_every_format_outlast_the_file(self):
        path = self.folder / "model"
        tshape.annotate(CLASSIFIER, out=path)
        for data in path.read_bytes(), Path("examples/attention.mlir").read_bytes(), Path(UNET).read_bytes():
            path.write_bytes(data)
            result = tshape.infer(path)
            path.write_bytes(b"")
            self.assertEqual((result, result.outputs), (tshape.infer(data), tshape.infer(data).outputs))

    def test_a_replaced_or_deleted_file_is_still_the_model(self):
        path = Path(shutil.copy(UNET, self.folder))
        model = tshape.load(path)
        model.annotate((1, 8, 8, 3), out=path)
        self.assertEqual(model.infer(), tshape.infer(UNET))
        path.unlink()
        self.assertEqual(model.infer(), tshape.infer(UNET))
        self.assertEqual(model.signatures(), tshape.signatures(UNET))

    def test_a_saved_model_is_written_with_its_own_variables(self):
        def save(variables):
            (self.folder / "in/variables").mkdir(parents=True)
            (self.folder / "in/variables/data").write_text(variables)
            (self.folder / "in/saved_model.pbtxt").write_text(SAVED_MODEL)

        save("first")
        model = tshape.load(os.path.relpath(self.folder / "in"))
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(self.folder / "in/variables")
        model.annotate("2,3", out=self.folder / "out")
        self.assertEqual((self.folder / "out/variables/data").read_text(), "first")
        (self.folder / "in").rename(self.folder / "old")
        self.assertRaisesRegex(tshape.Error, "load it again", model.annotate, out=self.folder / "out")
        save("second")
        self.assertRaisesRegex(tshape.Error, "load it again", model.annotate, out=self.folder / "out")

    def test_a_copy_can_do_all_that_the_original_can(self):
        for duplicate in copy.copy, copy.deepcopy:
            result = duplicate(duplicate(tshape.load(UNET)).infer("1,h,4,3"))
            self.assertEqual(result.evaluate(h=8)["mask"], (1, 8, 4, 2))
        self.assertEqual(pickle.loads(pickle.dumps(result)).text(), result.text())
        self.assertEqual(len({*result.constraints, *tshape.infer(UNET, "1,h,4,3").constraints}), 1)

    def test_a_model_is_pickled_with_its_options(self):
        for source in UNET, Path(UNET).read_bytes():
            model = tshape.load(source, outputs="down1")
            pickled = pickle.dumps(model)
            with contextlib.ExitStack() as stack:
                stack.callback(os.chdir, os.getcwd())
                os.chdir(self.folder)
                self.assertEqual(pickle.loads(pickled).infer(), model.infer())

    def test_a_model_is_not_pickled_once_its_file_has_changed(self):
        (self.folder / "saved_model.pbtxt").write_text(SAVED_MODEL)
        for path, file in (self.folder, self.folder / "saved_model.pbtxt"), [Path(shutil.copy(UNET, self.folder))] * 2:
            model = tshape.load(path)
            self.assertEqual(pickle.loads(pickle.dumps(model)).infer(), model.infer())
            file.write_text(file.read_text() + "\n")
            self.assertRaisesRegex(tshape.Error, "has changed", pickle.dumps, model)

    def test_other_processes_take_a_model_with_its_rules(self):
        (self.folder / "rules").write_text("KNearest: [b,n,d], [b,m,d] -> f32[b,m,1], i32[b,m,1]")
        rules = tshape.Rules("FarthestPoints: [b,n,d] -> [b,1,d]")
        rules.add_file(self.folder / "rules")
        rules.register("FarthestPoints")(operator.methodcaller("shape", 0))
        model = tshape.load("examples/custom.pbtxt", rules=rules)
        with multiprocessing.get_context("spawn").Pool(1) as pool:
            (result,) = pool.map(model.infer, ["2,8,3"])
        self.assertEqual((result, result.outputs[0].shape), (model.infer("2,8,3"), (2, 8, 1)))

    def test_a_result_outlives_its_model_and_bytes(self):
        result = tshape.infer(Path("examples/attention.mlir").read_bytes())
        gc.collect()
        litter = [bytes(size) for size in range(4000)]
        self.assertEqual(result.tensors, tshape.infer("examples/attention.mlir").tensors, len(litter))


class InferTest(Case):
    def test_takes_shapes_as_python_has_them(self):
        class Spec:
            def __repr__(self):
                return "TensorSpec(shape=(None, 8, 4, 3), dtype=tf.float32, name='x')"

        for shape in "?,8,4,3", (None, 8, 4, 3), [-1, 8, "4", 3], Spec(), (tshape.Expr("batch"), 8, 4, 3):
            for given in shape, {"image": shape}, {0: shape}:
                self.assertEqual(tshape.infer(UNET, given).outputs["mask"].shape, ("batch", 8, 4, 2))

    def test_takes_shapes_as_a_keyword(self):
        for inputs in "1,8,4,3", (1, "max(8, 2)", 4, 3), [(1, 8, 4, 3)], ["1x8x4x3"], {"image": (1, 8, 4, 3)}:
            self.assertEqual(tshape.infer(UNET, inputs=inputs).outputs["mask"].shape, (1, 8, 4, 2))
        self.assertEqual(tshape.infer(FILTER, inputs=["n,4", "[n]"]).inputs["mask"].shape, ("n",))
        self.assertEqual(
            tshape.resize(CLASSIFIER, inputs=(4, 64, 64, 3), out=self.folder / "out").inputs[0].shape[0], 4
        )

    def test_ports_are_like_a_dict_and_count_their_bytes(self):
        result = tshape.infer(UNET, "1,h,4,3")
        self.assertEqual(dict(result.outputs.items()), dict(zip(result.outputs.keys(), result.outputs, strict=True)))
        self.assertEqual(dict(result.outputs), {"mask": result.outputs[0], "tokens": result.outputs.values()[1]})
        self.assertEqual((result.outputs["mask"].nbytes, result.tensors["image"].nbytes), ("32*h", "48*h"))
        for dtype, shape, nbytes in ("BOOL", (), 1), ("INT4", (3,), 3), ("STRING", (3,), None), ("HALF", None, None):
            self.assertEqual(tshape.infer(PLACEHOLDER.format("x", dtype), shape).inputs[0].nbytes, nbytes)

    def test_a_size_is_valid_or_not_or_open(self):
        given = [(1, 8, 8, 3)], [(1, 9, 8, 3)], [(1, 8, "w", 3)], []
        self.assertEqual([tshape.sizes(UNET, *shapes).valid for shapes in given], [True, False, None, None])

    def test_takes_the_shape_of_an_array(self):
        image = memoryview(bytes(96)).cast("B", (1, 8, 4, 3))
        self.assertEqual(tshape.infer(UNET, image).inputs[0].shape, (1, 8, 4, 3))
        samples = memoryview(bytes(20)).cast("f")
        self.assertEqual(tshape.infer(PLACEHOLDER.format("x", "FLOAT"), samples).inputs[0].shape, (5,))

    def test_takes_the_shape_or_the_elements_of_a_variable(self):
        variable = types.SimpleNamespace(shape=[2], numpy=lambda: [7, 8])
        port = tshape.infer(PLACEHOLDER.format("x", "INT32"), variable, values={"x": variable}).inputs[0]
        self.assertEqual((port.shape, port.value), ((2,), (7, 8)))

    def test_takes_values_facts_and_bindings(self):
        fill = PLACEHOLDER.format("size", "INT32") + PLACEHOLDER.format("x", "FLOAT")
        fill += 'node { name: "y" op: "Fill" input: ["size", "x"] attr { key: "T" value { type: DT_FLOAT } } }\n'
        facts = ["a > 3", tshape.Expr("a") >= 1]
        result = tshape.infer(fill, {"x": ()}, values={"size": ["a", "b", 2]}, bind={"b": 5}, assume=facts)
        self.assertEqual(result.outputs["y"].shape, ("a", 5, 2))
        self.assertEqual(result.inputs["size"].value, ("a", 5, 2))
        self.assertEqual([constraint.expr for constraint in result.constraints], ["a >= 4"])

    def test_finds_tensors_by_id_name_and_position(self):
        tensors = tshape.infer(CLASSIFIER, "n,32,32,3").tensors
        self.assertEqual(tensors["conv"], ("0:3", "conv", "CONV_2D", "float32", ("n", 16, 16, 8), None))
        self.assertEqual([tensors["0:3"], tensors[3]], [tensors["conv"]] * 2)
        self.assertEqual(["conv" in tensors, "other" in tensors], [True, False])
        self.assertRaisesRegex(KeyError, "0:0", lambda: tensors["other"])
        self.assertEqual(tshape.infer(UNET).tensors["down1"].op, "Conv2D")

    def test_evaluates_outputs_where_the_constraints_hold(self):
        result = tshape.infer(UNET, "1,h,w,3")
        self.assertEqual(result.evaluate(h=8, w=12), {"mask": (1, 8, 12, 2), "tokens": (1, 6, 64)})
        self.assertRaisesRegex(tshape.Error, "needs h % 4 == 0", result.evaluate, h=9, w=12)
        self.assertRaisesRegex(tshape.Error, r"each of \[h, w\]", result.evaluate, h=8, width=12)
        self.assertRaisesRegex(tshape.Error, "64 bits", result.evaluate, h=2**70, w=12)
        self.assertEqual(tshape.infer(FILTER, "n,4", "n,").evaluate(n=3), {"flat": (None,)})

    def test_outputs_may_share_a_name(self):
        subgraph = {"tensors": [{"name": "t", "shape": [n]} for n in (1, 2)], "inputs": [0, 1], "outputs": [0, 1]}
        result = tshape.infer(json.dumps({"version": 3, "subgraphs": [subgraph], "buffers": [{}]}).encode())
        self.assertEqual((result.outputs["t"].shape, result.evaluate()), ((1,), {"t": (1,), "@1": (2,)}))

    def test_an_error_carries_its_diagnostics(self):
        with self.assertRaisesRegex(tshape.ShapeError, "do not broadcast") as caught:
            tshape.infer(PATCHES, (1, 40, 40, 3))
        for error in caught.exception, pickle.loads(pickle.dumps(caught.exception)):
            (diagnostic,) = error.diagnostics
            self.assertEqual((diagnostic.severity, diagnostic.node, diagnostic.op), ("error", "embedded", "AddV2"))
            self.assertEqual(diagnostic.sizes[0].formula.evaluate(**diagnostic.sizes[0].at), 100)
            self.assertEqual(error.result.nearest_below, {"height": 35, "width": 35})
            self.assertEqual(error.result.tensors["embedded"].state, "failed")

    def test_a_warning_is_an_error_only_if_strict(self):
        self.assertEqual(tshape.infer("examples/custom.pbtxt").diagnostics[0].severity, "warning")
        self.assertRaises(tshape.ShapeError, tshape.infer, "examples/custom.pbtxt", strict=True)

    def test_names_stay_text(self):
        result = tshape.infer(PLACEHOLDER.format(r"\177\"><b>\033", "FLOAT"))
        self.assertEqual(result.tensors[0].id, result.inputs[0].name + ":0")
        self.assertNotIn("\033", str(result))
        page = result._repr_html_().partition('srcdoc="')[2].partition('"')[0]
        self.assertEqual(html.unescape(page), result.html())

    def test_threads_share_a_model_and_a_result(self):
        model = tshape.load(UNET)
        shared = model.infer()

        def work(size):
            return model.infer((1, 4 * size, 4, 3)).outputs["mask"].shape[1], shared.text(all=True)

        with concurrent.futures.ThreadPoolExecutor(4) as pool:
            self.assertEqual(list(pool.map(work, range(1, 200))), [work(size) for size in range(1, 200)])

    def test_other_threads_run_while_it_loads(self):
        pipe = self.folder / "pipe"
        os.mkfifo(pipe)
        writer = threading.Timer(0.1, pipe.write_bytes, [Path(UNET).read_bytes()])
        writer.start()
        self.assertEqual(tshape.load(pipe).format, "graphdef")
        writer.join()

    def test_other_threads_run_while_it_infers(self):
        chain = "".join(f'node {{ name: "{i + 1}" op: "Neg" input: "{i}" }}\n' for i in range(50_000))
        model = tshape.load(PLACEHOLDER.format(0, "FLOAT") + chain)
        self.addCleanup(sys.setswitchinterval, sys.getswitchinterval())
        # The main thread now loses the GIL only by giving it up.
        sys.setswitchinterval(1000)
        start, ran = threading.Event(), []
        other = threading.Thread(target=lambda: ran.append(start.wait()))
        other.start()
        start.set()
        self.assertTrue(any(model.infer("n,") and ran for _ in range(1000)))
        other.join()

    def interrupt(self, call, after):
        """The seconds from a signal whose handler raises to the end of the call."""
        self.addCleanup(signal.signal, signal.SIGALRM, signal.signal(signal.SIGALRM, signal.default_int_handler))
        start = time.monotonic()
        with self.assertRaises(KeyboardInterrupt):
            signal.setitimer(signal.ITIMER_REAL, after)
            call()
        return time.monotonic() - start - after

    def test_a_signal_ends_a_long_call_before_the_file_is_replaced(self):
        chain = "".join(f'node {{ name: "{i + 1}" op: "Neg" input: "{i}" }}\n' for i in range(400_000))
        model = tshape.load(PLACEHOLDER.format(0, "FLOAT") + chain)
        out = self.folder / "out"
        start = time.monotonic()
        model.annotate("n,", out=out)
        whole = time.monotonic() - start
        out.write_text("old")
        self.assertLess(self.interrupt(lambda: model.annotate("n,", out=out), whole / 10), whole / 2)
        self.assertEqual(out.read_text(), "old")

    def test_a_signal_ends_the_wait_for_a_pipe(self):
        reader, writer = os.pipe()
        self.addCleanup(os.close, reader)
        self.addCleanup(os.close, writer)
        self.assertLess(self.interrupt(lambda: tshape.load(f"/dev/fd/{reader}"), 0.05), 5)


class CommandsTest(Case):
    def assert_typed(self, value, data):
        """Every field of the JSON is an attribute, with the same content."""
        if isinstance(value, Record):
            for name, part in data.items():
                self.assert_typed(getattr(value, name), part)
        elif isinstance(value, tshape.results.Tensor):
            self.assert_typed(value.shape, data["shape"])
        elif isinstance(value, tuple | ByName):
            for part, part_data in zip(value, data, strict=True):
                self.assert_typed(part, part_data)
        else:
            self.assertEqual(value, data)
            self.assertNotIsInstance(value, list)

    def test_each_answers_as_the_command_does(self):
        out = self.folder / "out"

        def failure(call, *arguments, **options):
            with self.assertRaises((tshape.ShapeError, tshape.ResizeError)) as caught:
                call(*arguments, **options)
            return caught.exception.result

        for result, words in [
            (tshape.infer(UNET, "n,h,w,3"), ["infer", UNET, "-i", "n,h,w,3"]),
            (tshape.infer(FILTER), ["infer", FILTER]),
            (failure(tshape.infer, PATCHES, "1,40,40,3"), ["infer", PATCHES, "-i", "1,40,40,3"]),
            (tshape.sizes(UNET, (1, 250, 256, 3)), ["sizes", UNET, "-i", "1,250,256,3"]),
            (tshape.sizes("examples/custom.pbtxt"), ["sizes", "examples/custom.pbtxt"]),
            (tshape.explain(UNET, tensor="tokens"), ["explain", UNET, "tokens"]),
            (tshape.explain(FILTER), ["explain", FILTER]),
            (tshape.memory(CLASSIFIER), ["memory", CLASSIFIER]),
            (tshape.signatures(CLASSIFIER), ["signatures", CLASSIFIER]),
            (tshape.resize(CLASSIFIER, "4,64,64,3", out=out), ["resize", CLASSIFIER, "-i", "4,64,64,3", "-o", out]),
            (
                failure(tshape.resize, CLASSIFIER, "4,64,64,5", out=out),
                ["resize", CLASSIFIER, "-i", "4,64,64,5", "-o", out],
            ),
        ]:
            with self.subTest(words):
                data = json.loads(command(*words, "--format", "json"))
                self.assertEqual(result.to_dict(), data)
                self.assert_typed(result, data)
                self.assertEqual(f"{result}\n", command(*words))
                self.assertEqual(pickle.loads(pickle.dumps(result)), result)

    def test_annotate_writes_only_a_model_that_runs(self):
        out = self.folder / "out"
        self.assertRaises(tshape.ShapeError, tshape.annotate, UNET, "1,6,6,3", out=out)
        self.assertFalse(out.exists())
        result = tshape.annotate(Path(CLASSIFIER).read_bytes(), "4,h,w,3", out=out)
        self.assertIn("binary", result.notes[0])
        self.assertEqual(tshape.signatures(out).tag_sets[0].signatures[0].inputs[0].shape, (4, None, None, 3))

    def test_resize_takes_settings(self):
        out = self.folder / "out"
        result = tshape.resize(CLASSIFIER, (1, 64, 64, 3), out=out, settings={"0:1:stride_h": 4, "0:2:1": (2, 1)})
        self.assertEqual({edit.reason for edit in result.edits}, {"given"})
        self.assertEqual(tshape.infer(out, (1, 64, 64, 3)).outputs["features"].shape, (1, 8, 16, 8))

    def test_resize_asks_guesses_opens_and_cuts(self):
        out = self.folder / "out"
        segmenter = "examples/segmenter.tflite.json"
        with self.assertRaises(tshape.ResizeError) as caught:
            tshape.resize(segmenter, (1, 33, 32, 3), out=out)
        (doubt,) = caught.exception.result.doubts
        guessed = tshape.resize(segmenter, (1, 33, 32, 3), out=out, guess=True)
        self.assertEqual(len(guessed.doubts), 1)
        answered = tshape.resize(segmenter, (1, 33, 32, 3), out=out, settings={doubt.topic: doubt.readings[0].name})
        self.assertEqual((answered.doubts, answered.outputs["mask"].shape), ((), guessed.outputs["mask"].shape))
        opened = tshape.resize(segmenter, ("n", 32, 32, 3), out=out)
        self.assertEqual(str(opened.outputs["mask"].shape[0]), "n")
        self.assertEqual(tshape.resize(CLASSIFIER, out=out, outputs="conv").removed_operators, 4)

    def test_converts(self):
        self.assertEqual(tshape.convert((None, 3), "mlir", dtype="float32"), "tensor<?x3xf32>")
        self.assertEqual(tshape.convert(tshape.convert("[2,?]", "pb"), "python", notation="pb"), "(2, None)")
        self.assertEqual(tshape.convert([2], "xla", dtype=type("int8", (), {})), "s8[2]")
        self.assertEqual(tshape.convert(None, "tf"), "<unknown>")
        self.assertRaisesRegex(tshape.Error, "not one of tf", tshape.convert, "[2]", "caffe")

    def test_has_the_command_s_version(self):
        self.assertEqual(command("--version"), f"tshape {tshape.__version__}\n")
