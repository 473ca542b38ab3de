"""Uses the HTML report in a headless browser. `run_tests` starts it.

Usage: browser_test.py chromium|firefox TSHAPE [the arguments of unittest]
"""

import html
import itertools
import json
import random
import shlex
import subprocess
import sys
import tempfile
import unittest
from collections import Counter
from pathlib import Path
from typing import Any

import browsers
from selenium.webdriver import ActionChains, Keys
from test_models import (
    ATTENTION,
    CALLS,
    CUSTOM,
    INPUT,
    POOLS,
    PRODUCT,
    SHARED_BATCH,
    SIZE_BRANCH,
    SIZE_SWITCH,
    chain,
    node,
)

EXAMPLES = Path(__file__).resolve().parents[3] / "examples"
UNET, PATCHES, MASKED, FLATTEN = (EXAMPLES / f"{name}.pbtxt" for name in ["unet", "patches", "masked", "flatten"])
CLASSIFIER = EXAMPLES / "classifier.tflite.json"

# Any request would break the page's policy, so this notes those too.
NOTE_FAULTS = """() => {
  window.faults = [];
  addEventListener('error', ({message, error}) => faults.push(`${message} ${error?.stack}`));
  addEventListener('securitypolicyviolation', ({violatedDirective}) => faults.push(violatedDirective));
}"""

# Types each set of sizes, and gives what the page then says.
TRY_SIZES = """return arguments[0].map((sizes) => {
  const boxes = [...document.querySelectorAll('#boxes input')];
  boxes.forEach((box, i) => {
    if (box.value === String(sizes[i])) return;
    box.value = sizes[i];
    box.dispatchEvent(new Event('input'));
  });
  const verdict = document.getElementById('verdict');
  return {
    verdict: verdict.dataset.verdict,
    nearest: [...verdict.querySelectorAll('button')].map((button) => button.textContent),
    refers: verdict.querySelector('.command') !== null,
    command: app.boxes.command('sizes').textContent,
  };
})"""

# For each tensor, its traces in the form of `tshape explain --format json`.
TRACE_ALL = """return app.model.tensors.map((tensor) => [tensor.id, app.model.startsOf(tensor).map((start) => {
  const {origins, steps} = app.model.trace(start);
  return [
    origins.map(({kind, tensor, node, axis, element}) => [kind, tensor?.id ?? node.label, axis ?? element ?? null]),
    steps.map(({tensor, size}) => [tensor.node.label, size]),
  ];
})])"""


def random_formula(rng: random.Random, depth: int) -> str:
    if depth == 0:
        return rng.choice(["a", "-b", "constructor", "0", "3", "7", str(2**62 + 1)])
    form = rng.choice(
        ["{} + {}", "{} - {}", "{}*{}", "{}//{}", "{} % {}", "-({} - {})", "min({}, {})", "max({}, {}, 2)"]
    )
    return form.format(random_formula(rng, depth - 1), random_formula(rng, rng.randrange(depth)))


def random_condition(rng: random.Random) -> str:
    form = rng.choice(["{}", "{} and {}", "{} or {} and {}", "({} or {}) and {}"])
    relations = rng.choices(["==", "!=", "<=", ">="], k=3)
    return form.format(*(f"{random_formula(rng, 1)} {relation} {random_formula(rng, 1)}" for relation in relations))


def tshape(*words: object) -> str:
    result = subprocess.run([TSHAPE, *map(str, words)], capture_output=True, text=True)
    assert result.returncode in (0, 1) and not result.stderr, (words, result.stderr)
    return result.stdout


def ask(*words: object) -> Any:
    return json.loads(tshape(words[0], "--format", "json", *words[1:]))


def squeezed(text: str) -> str:
    return " ".join(text.split())


class PageTest(unittest.TestCase):
    """The means to use a page."""

    pages = itertools.count()
    width = 0

    def setUp(self) -> None:
        self.resize(1280)

    def tearDown(self) -> None:
        self.assertEqual(BROWSER.execute_script("return faults"), [])

    def resize(self, width: int) -> None:
        if PageTest.width == width:
            return
        PageTest.width = width
        viewport = {"width": width, "height": 800}
        BROWSER.browsing_context.set_viewport(context=BROWSER.current_window_handle, viewport=viewport)

    def open(self, model: Path | str, *flags: str, address: str = "") -> None:
        self.assertEqual(BROWSER.execute_script("return window.faults ?? []"), [])
        if isinstance(model, str):
            (FOLDER / "model.pbtxt").write_text(model)
            model = FOLDER / "model.pbtxt"
        self.question = [model, *flags]
        self.page = FOLDER / f"{next(self.pages)}.html"
        self.page.write_text(tshape("infer", *self.question, "--format", "html"))
        BROWSER.get(self.page.as_uri() + address)

    def query(self, selector: str, expression: str) -> Any:
        script = f"return [...document.querySelectorAll(arguments[0])].map((e) => {expression})"
        return BROWSER.execute_script(script, selector)

    def texts(self, selector: str) -> list[str]:
        return [squeezed(text) for text in self.query(selector, "e.innerText")]

    def text(self, selector: str) -> str:
        return " ".join(self.texts(selector))

    def click(self, selector: str, text: str = "") -> None:
        self.query(selector, "e")[[text in one for one in self.texts(selector)].index(True)].click()

    def press(self, *keys: str) -> None:
        ActionChains(BROWSER).send_keys(*keys).perform()

    def settle(self) -> None:
        BROWSER.execute_async_script("requestAnimationFrame(() => requestAnimationFrame(arguments[0]))")

    def fill(self, selector: str, text: object) -> None:
        """As a paste does, which is far quicker than a key at a time."""
        command = "'delete'" if text == "" else f"'insertText', false, {json.dumps(str(text))}"
        self.query(selector, f"[e.focus(), e.select(), document.execCommand({command})]")

    def set_sizes(self, **sizes: object) -> None:
        for name, size in sizes.items():
            self.fill(f"[name={name}]", size)

    def boxes(self) -> dict[str, int]:
        return dict(self.query("#boxes input", "[e.name, e.valueAsNumber]"))

    def selected(self) -> str:
        return self.text("#graph .centre")

    def listed(self) -> list[str]:
        return self.texts("#tensors .name")


class SizesTest(PageTest):
    def compare(self, trials: list[tuple[int, ...]]) -> Counter[str]:
        """Holds the page to the command that it suggests. Counts what the page says."""
        tally: Counter[str] = Counter()
        names = list(self.boxes())
        for said in BROWSER.execute_script(TRY_SIZES, trials):
            answer = ask(*shlex.split(said["command"])[1:])
            sides = [answer["nearest_below"], answer["nearest_above"]]
            nearest = [", ".join(f"{name} = {side[name]}" for name in names if name in side) for side in sides if side]
            with self.subTest(said["command"]):
                if said["verdict"] != "unsure":
                    self.assertEqual(said["verdict"], answer["verdict"])
                self.assertEqual(said["nearest"], [] if said["refers"] else list(dict.fromkeys(nearest)))
            tally[said["verdict"]] += 1
            tally["refers"] += said["refers"]
            tally["offers"] += bool(said["nearest"])
        return +tally

    def test_agrees_with_the_command_on_lone_symbols(self) -> None:
        sides = [1, 3, 4, 16, 31, 32, 250, 5001]
        self.open(UNET)
        tally = self.compare([(2, h, w) for h in sides for w in [2, 30, 64]])
        self.assertEqual(tally, Counter(valid=3, fails=21, offers=21))
        self.open(POOLS, "-i", "1,h,16,c")
        tally = self.compare([(1, h, w, 3) for h in sides for w in [1, 16, 40]])
        self.assertEqual(set(tally), {"valid", "empty", "offers"})
        self.open(MASKED)
        tally = self.compare([(b, n) for b in [1, 7] for n in [1, 512, 513, 2048, 10**6]])
        self.assertEqual(tally, Counter(valid=4, fails=6, offers=6))
        self.open(SHARED_BATCH)
        self.assertEqual(self.compare([(1,), (5,)]), Counter(valid=2))
        self.open(EXAMPLES / "tokens.onnx.txtpb")
        self.assertEqual(self.compare([(1,), (2,), (900,)]), Counter(valid=1, fails=2, offers=2))
        self.open(EXAMPLES / "segmenter.tflite.json", "-i", "1,48,48,3")
        self.assertEqual(self.compare([(48, 48), (1, 500)]), Counter(valid=2))

    def test_agrees_with_the_command_on_linked_symbols(self) -> None:
        squares = [(side, side) for side in [1, 4, 30, 33, 40, 224, 250, 512]]
        self.open(PATCHES)
        tally = self.compare(squares + [(40, 32), (16, 64), (41, 77)])
        self.assertGreaterEqual(tally["offers"], 7)
        self.open(FLATTEN, "-i", "2,16,16,3")
        tally = self.compare([(batch, *square) for batch in [1, 2] for square in squares + [(8, 8), (16, 16)]])
        self.assertEqual(set(tally), {"valid", "mixed", "fails", "offers", "refers"})
        self.open(PRODUCT, "-i", "a,s", "-i", "b,t")
        tally = self.compare(list(itertools.product([1, 4], [1, 128], [1, 3], [64, 128])))
        self.assertEqual(set(tally), {"valid", "fails", "offers", "refers"})

    def test_says_where_it_cannot_know(self) -> None:
        self.open(CUSTOM, "-i", "n,h,w,c")
        self.assertEqual(self.compare([(1, 4, 4, 1), (1, 5, 4, 1)]), Counter(unsure=1, fails=1, refers=2))
        self.set_sizes(h=4)
        self.assertIn("Some nodes were not checked, so this page cannot tell", self.text("#verdict"))
        self.assertEqual(self.text("#gaps .row:first-child"), "mine (Mine) has no rule")
        self.open(UNET, "--output", "mask")
        self.set_sizes(batch=1001, height=1000004, width=1000004)
        command = f"tshape sizes {UNET} --output=mask --bind batch=1001,height=1000004,width=1000004"
        self.assertEqual(self.text("#verdict .command"), command)
        self.assertIn("[1001, 1000004, 1000004, 2]", self.text("#outputs"))

    def test_offers_the_nearest_sizes(self) -> None:
        self.open(UNET, "-i", "batch,h,w,3")
        self.set_sizes(h=250)
        lines = ["These sizes fail.", "up1/concat needs h % 4 == 0", "Nearest: h = 248 or h = 252"]
        self.assertEqual(self.texts("#verdict p"), lines)
        self.assertEqual(self.query("#constraints .row", "e.firstChild.textContent"), ["breaks", "holds"])
        self.assertEqual(self.query("[aria-invalid=true]", "e.name"), ["h"])
        self.assertEqual(self.query("#outputs .value", "0") + self.query("#chart", "e.hidden"), [True])
        self.click("#verdict button", "252")
        self.assertEqual((self.boxes()["h"], self.text("#verdict")), (252, "These sizes are valid."))
        self.open(MASKED)
        self.set_sizes(length=2048)
        self.assertEqual(self.text(".nearest"), "Nearest: length = 512")
        self.open(PATCHES)
        self.set_sizes(height=40, width=40)
        self.assertEqual(self.text(".nearest"), "Nearest: height = 35, width = 35")

    def test_complains_of_what_is_no_size(self) -> None:
        self.open(UNET, "-i", "1,h,<=96,3")
        for typed, complaint in [
            ("", "Give h a value."),
            ("0", "h must be at least 1."),
            ("-4", "h must be at least 1."),
            ("4e", "h must be a whole number."),
        ]:
            self.set_sizes(h=typed)
            self.assertEqual(self.text("#verdict"), complaint)
        self.set_sizes(h=4, image_2=100)
        self.assertIn("outside what this report covers. It assumes image_2 <= 96", self.text("#verdict"))

    def test_starts_at_usual_sizes(self) -> None:
        for model, flags, sizes in [
            (UNET, [], {"batch": 1, "height": 224, "width": 224}),
            (UNET, ["-i", "b,32*k,32*k,3"], {"b": 1, "k": 7}),
            (UNET, ["-i", "b,h,w,3", "--assume", "h >= 5000"], {"b": 1, "h": 5000, "w": 224}),
            (UNET, ["-i", "b,h,w,3", "--assume", "h*w == 784"], {"b": 1, "h": 28, "w": 28}),
            (UNET, ["-i", "2,64,96,3"], {"batch": 2, "height": 64, "width": 96}),
            (PATCHES, [], {"height": 32, "width": 32}),
            (
                PRODUCT,
                ["-i", "1,a,b,c,d", "-i", "[]", "--assume", "a*b == 64", "--assume", "c + d <= 64"],
                {"batch": 1, "a": 8, "b": 8, "c": 32, "d": 32},
            ),
        ]:
            self.open(model, *flags)
            self.assertEqual((self.boxes(), self.text("#verdict")), (sizes, "These sizes are valid."))

    def test_lists_the_valid_sizes_of_the_terminal(self) -> None:
        for model, flags in [(UNET, []), (PATCHES, []), (POOLS, ["-i", "n,h,w,c"]), (CUSTOM, ["-i", "n,h,w,c"])]:
            self.open(model, *flags)
            [section] = [part for part in tshape("infer", *self.question).split("\n\n") if part.startswith("Valid")]
            self.assertEqual(self.texts("#valid-title, #valid .row"), list(map(squeezed, section.splitlines())))

    def test_a_failing_model_says_what_the_terminal_does(self) -> None:
        self.open(PATCHES, "-i", "1,40,40,3")
        [section] = [part for part in tshape("infer", *self.question).split("\n\n") if part.startswith("Problems")]
        self.assertEqual(self.text("#problems"), squeezed(section.removeprefix("Problems")))
        self.assertEqual(self.texts("#problems a"), ["embedded", "image", "image", "pos_embed"])
        self.assertEqual(
            self.texts("#verdict p")[::2],
            ["The model cannot run with these inputs.", "Nearest: height = 35, width = 35"],
        )
        self.assertEqual(self.text("#valid"), "height, width (height//4)*(width//4) == 64 embedded")
        self.assertEqual(self.selected(), "AddV2 embedded")
        self.assertEqual(self.texts(".above .shapes"), ["[1, 100, 8]", "[1, 64, 8]"])
        self.assertIn("Not measured", self.text("#peak"))
        self.click("#verdict button")
        self.assertEqual(self.text("#verdict"), "These sizes are valid.")
        self.assertEqual((self.selected(), self.query("#findings", "e.hidden")), ("AddV2 embedded", [True]))
        self.assertIn("Peak", self.text("#peak"))

    def test_strict_keeps_the_rest_of_the_page(self) -> None:
        self.open(INPUT + node("y", "Mine"), "-i", "2", "--strict")
        self.assertIn("error y (Mine)", self.text("#problems"))
        self.assertIn("With --strict, warnings are errors.", self.text("#verdict"))
        self.assertIn("at least 8 bytes", self.text("#peak"))

    def test_a_size_that_data_decides_stays_a_symbol(self) -> None:
        self.open(INPUT + node("y", "Where"), "-i", "n")
        self.assertEqual(self.texts("#outputs .shapes"), ["[_u0, 1]"])
        self.assertEqual(self.text("#data-symbols"), "0 <= _u0 <= n at most 128")

    def test_formulas_agree_with_python(self) -> None:
        self.open(UNET)
        rng = random.Random(1)
        expected = {"1//0": "null", "_u0 + 1": "null", "a >= 0 or _u0 == 1": "1", "a == 0 and _u0 == 1": "0"}
        expected |= {text: "null" for text in ["a >= 0 and _u0 == 1", "a == 0 or _u0 == 1", "?", "(a", "a b", ""]}
        for text in [random_formula(rng, 4) for _ in range(1000)] + [random_condition(rng) for _ in range(1000)]:
            try:
                expected[text] = str(int(eval(text, {"a": 11, "b": 5, "constructor": 2})))
            except ZeroDivisionError:
                continue
        evaluate = "evaluator(new Map([['a', 11n], ['b', 5n], ['constructor', 2n]]))"
        values = BROWSER.execute_script(f"return arguments[0].map({evaluate}).map(String)", list(expected))
        self.assertEqual(dict(zip(expected, values, strict=True)), expected)

    def test_large_integers_are_exact(self) -> None:
        self.open(INPUT + node("12345678901234567890"), "-i", f"0,{2**53 + 1}")
        self.assertEqual(self.listed()[1], "12345678901234567890:0")
        self.assertIn(f"[0, {2**53 + 1}]", self.text("#outputs"))


class GraphTest(PageTest):
    def test_draws_the_neighbours_with_their_shapes(self) -> None:
        self.open(UNET, "-i", "b,h,w,3", address="#_tensor=up1/concat:0&h=64")
        self.assertEqual(self.selected(), "ConcatV2 up1/concat")
        self.assertEqual(len(self.texts(".above .box")), 3)
        self.assertEqual(self.texts(".own .whole"), ["[b, h//2, w//2, 32]", "[1, 32, 112, 32]"])
        self.assertEqual(self.texts(".above .branch:nth-child(2) .whole"), ["[b, h//2, w//2, 16]", "[1, 32, 112, 16]"])
        [user] = self.texts(".below .box")
        self.click(".below .box")
        self.assertEqual(self.selected(), user)
        self.click(".above .box", "up1/concat")
        self.assertEqual(self.selected(), "ConcatV2 up1/concat")

    def test_lists_the_tensors_of_the_command(self) -> None:
        for model, flags in [
            (UNET, []),
            (CALLS, ["-i", "n,h,w,c"]),
            (CLASSIFIER, []),
            (EXAMPLES / "attention.mlir", []),
        ]:
            self.open(model, *flags)
            tensors = BROWSER.execute_script("return app.model.tensors.map(({id, type}) => [id, type.shape])")
            self.assertCountEqual(
                tensors, [[one["id"], one["shape"]] for one in ask("infer", *self.question)["tensors"]]
            )

    def test_traces_agree_with_explain(self) -> None:
        for model, flags in [
            (UNET, []),
            (PATCHES, ["-i", "1,40,40,3"]),
            (MASKED, []),
            (CALLS, ["-i", "n,h,w,c"]),
            (CUSTOM, ["-i", "n,h,w,c"]),
            (EXAMPLES / "filter.tflite.json", []),
        ]:
            self.open(model, *flags)
            for tensor, traces in BROWSER.execute_script(TRACE_ALL):
                expected = [
                    [
                        [
                            [one["kind"], one.get("tensor", one.get("node")), one.get("axis", one.get("element"))]
                            for one in trace["origins"]
                        ],
                        [[step["node"], step["size"]] for step in trace["steps"]],
                    ]
                    for trace in ask("explain", *self.question, tensor)["traces"]
                ]
                self.assertEqual(traces, expected, tensor)

    def test_says_where_sizes_come_from(self) -> None:
        self.open(POOLS, "-i", "n,h,w,c")
        lines = ["from axis 1 of the input x", "after early (MaxPool): h//4 = 56", "after late (MaxPool): h//32 = 7"]
        self.assertEqual(self.texts(".traces > :nth-child(2) p"), lines)
        self.click(".traces a", "early")
        self.assertEqual(self.selected(), "MaxPool early")

    def test_leaves_a_very_wide_node_to_the_command(self) -> None:
        types = f'attr {{ key: "T" value {{ list {{ type: [{", ".join(["DT_FLOAT"] * 2000)}] }} }} }}'
        self.open(INPUT + node("all", "IdentityN", ["x"] * 2000, types), "-i", "n", address="#_tensor=all:1999")
        self.assertEqual(self.text(".above .more"), "Show more (1,994 left)")
        [trace] = ask(*shlex.split(self.text(".traces .command"))[1:])["traces"]
        self.assertEqual(trace["origins"][0]["name"], "x")

    def test_goes_into_calls_and_out_again(self) -> None:
        self.open(CALLS, "-i", "n,h,w,c")
        self.assertEqual(self.selected(), "MaxPool two/pool")
        self.click(".below .box")
        self.assertEqual(self.selected(), "PartitionedCall two")
        self.click("#details a", "two/pool:0")
        self.assertIn("Inside two (PartitionedCall)", self.text("#details"))
        self.press(Keys.UP)
        self.assertEqual(self.selected(), "Argument two/a:0")
        self.press(Keys.UP)
        self.assertEqual(self.selected(), "PartitionedCall one")

    def test_every_named_node_leads_to_the_graph(self) -> None:
        self.open(CUSTOM, "-i", "n,h,w,c")
        self.click("#exact summary")
        for part, name in [("#valid", "whole"), ("#problems", "mine"), ("#constraints", "whole"), ("#gaps", "mine")]:
            self.click(f"{part} a", name)
            self.assertIn(name, self.selected())
        for part, name in [("#inputs", "x"), ("#outputs", "last"), ("#peak", "whole"), ("#live", "x")]:
            self.click(f"{part} a", name)
            self.assertEqual(self.selected().split()[1], name)
        self.set_sizes(h=3)
        self.click("#verdict a")
        self.assertEqual(self.selected(), "SpaceToDepth whole")

    def test_a_node_without_outputs_can_be_selected(self) -> None:
        self.open(INPUT + node("sink", "Mine") + node("last", inputs=["x", "^sink"]), "-i", "n")
        self.click("#problems a")
        BROWSER.refresh()
        self.assertEqual(self.selected(), "Mine sink")

    def test_the_address_keeps_sizes_and_selection(self) -> None:
        self.open(UNET, "-i", "batch,h,w,3")
        first = self.selected()
        self.set_sizes(h=64)
        self.click("#valid a")
        self.fill("#search", "kernel")
        BROWSER.refresh()
        self.assertEqual((self.boxes()["h"], self.selected()), (64, "ConcatV2 up1/concat"))
        self.assertTrue(all("kernel" in name for name in self.listed()))
        BROWSER.back()
        self.assertEqual((self.boxes()["h"], self.selected()), (64, first))

    def test_works_in_a_notebook(self) -> None:
        self.open(UNET)
        frame = f'<iframe sandbox="allow-scripts" width=900 height=700 srcdoc="{html.escape(self.page.read_text())}">'
        (FOLDER / "notebook.html").write_text(frame + "</iframe>")
        BROWSER.get((FOLDER / "notebook.html").as_uri())
        BROWSER.switch_to.frame(0)
        self.addCleanup(BROWSER.switch_to.default_content)
        BROWSER.execute_script(f"({NOTE_FAULTS})()")
        self.click("#valid a")
        self.assertEqual(self.selected(), "ConcatV2 up1/concat")

    def test_works_by_keyboard(self) -> None:
        self.open(POOLS, "-i", "n,h,w,c")
        self.press(Keys.TAB, Keys.UP)
        self.assertEqual(self.texts("#inputs .value"), ["[2, 224, 224, 224]"])
        self.press("/", "EARLY", Keys.ENTER)
        self.assertEqual(self.selected(), "MaxPool early")
        self.press("/", Keys.BACKSPACE, Keys.DOWN, Keys.DOWN)
        self.assertEqual(self.selected(), "Relu first")
        self.press(Keys.TAB, Keys.TAB, Keys.END)
        self.assertIn("at late (MaxPool)", self.text("#readout"))
        self.press(Keys.LEFT, Keys.ENTER)
        self.assertEqual(self.selected(), "MaxPool early")
        self.press(Keys.DOWN)
        self.assertEqual(self.selected(), "MaxPool late")


class ListTest(PageTest):
    def test_finds_shapes_as_they_are_shown(self) -> None:
        self.open(UNET, "-i", "batch,h,w,3", address="#h=252&w=256")
        for typed in ["[1, 252, 256, 2]", "1,252,256,2]", "(1, 252, 256, 2)", "[batch, h, w, 2]", "MASK 1x252x256x2"]:
            self.fill("#search", typed)
            self.assertIn("mask:0", self.listed(), typed)
            self.assertLess(len(self.listed()), 4, typed)
        self.fill("#search", "[1, 252, 256, 2]")
        self.set_sizes(h=8)
        self.assertEqual(self.text("#tensors"), "No tensor matches.")

    def test_a_filter_narrows_only_the_list(self) -> None:
        self.open(POOLS, "-i", "1,16,16,3", "--filter", "first")
        self.assertIn("These sizes run, but a tensor becomes empty. late needs", self.text("#verdict"))
        self.assertEqual((self.listed(), self.text("#count")), (["first:0"], "1 of 4 tensors"))
        self.assertIn("--filter first", self.text("#filtered"))
        self.click("#filtered button")
        self.assertEqual(self.text("#count"), "4 tensors")

    def test_page_down_skips_nothing(self) -> None:
        self.resize(360)
        self.open(chain(30) + node("/".join(["part"] * 200), inputs=["n29"]), "-i", "n")
        self.press("/", Keys.DOWN, Keys.PAGE_DOWN)
        self.settle()
        [[top, height]] = self.query("#tensors", "[e.scrollTop, e.clientHeight]")
        self.assertTrue(height / 2 < top <= height, (top, height))
        self.press(Keys.END)
        view, last = self.query("#tensors, #tensors > :last-child", "e.getBoundingClientRect().bottom")
        self.assertAlmostEqual(view, last, delta=1)
        self.click("#details summary")
        self.assertEqual(self.text("#details details > span").count("part"), 200)

    def test_lists_that_scroll_can_be_reached(self) -> None:
        self.open(INPUT + "".join(node(f"y{i}") for i in range(100)), "-i", "n")
        self.assertEqual(self.query(".list[tabindex='0']", "e.id")[0], "outputs")
        self.assertEqual(self.query(".list", "e.scrollHeight > e.clientHeight"), self.query(".list", "e.tabIndex == 0"))
        self.click("#outputs button")
        self.assertEqual(len(self.texts("#outputs .row")), 100)

    def test_a_hundred_thousand_tensors(self) -> None:
        self.open(chain(1000), "-i", "batch,h")
        small = self.page.stat().st_size
        self.open(chain(100_000), "-i", "batch,h")
        self.assertLess(self.page.stat().st_size - small, 99_000 * 100)
        self.assertEqual(self.text("#count"), "100,000 tensors")
        self.assertLess(BROWSER.execute_script("return document.querySelectorAll('*').length"), 2500)
        self.assertEqual(self.listed()[-1], "n99999:0")
        self.assertIn("from axis 1 of the input x", self.text(".traces"))
        self.click("#first-page")
        self.click("#next-page")
        self.assertEqual(self.listed()[0], "n100:0")
        self.fill("#search", "n31415")
        self.set_sizes(h=12)
        self.assertEqual(self.texts("#tensors a"), ["n31415:0 Relu float32 [batch, h] [1, 12]"])

    def test_names_stay_text(self) -> None:
        names = {
            "</script>": "</script>",
            "<!--<script>": "<!--<script>",
            "</script><img src=a.png>": "</script><img src=a.png>",
            "\"'&amp;\\#%": "\"'&amp;\\#%",
            "a\0\x1b\n": r"a\x00\x1b\x0a",
            "\u202e\u00e9": "\\xe2\\x80\\xae\u00e9",
        }
        self.open(INPUT + "".join(node(name, "<img>") for name in names), "-i", "n")
        self.assertEqual(self.listed()[1:], [f"{name}:0" for name in names.values()])
        self.assertIn("</script> (<img>)", self.text("#problems"))
        self.click("#tensors a", "&amp;")
        BROWSER.refresh()
        self.assertEqual(self.selected(), "<img> \"'&amp;\\#%")
        self.assertEqual(self.query("img", "e.src"), [])
        self.open(r'{version: 3, subgraphs: [{tensors: [{name: "\xff<b>"}], inputs: [0], outputs: [0]}]}')
        self.assertEqual(self.listed(), [r"0:0 \xff<b>"])

    def test_the_policy_allows_no_other_script(self) -> None:
        self.open(UNET)
        self.page.write_text(self.page.read_text() + "<script>document.title = 'changed'</script>")
        BROWSER.refresh()
        self.settle()
        self.assertIn("unet.pbtxt", BROWSER.title)
        self.assertEqual(BROWSER.execute_script("return faults.splice(0)"), ["script-src-elem"])


class MemoryTest(PageTest):
    def test_follows_the_boxes(self) -> None:
        self.open(UNET, "-i", "batch,h,w,3")
        for batch, h, w in [(2, 40, 64), (1001, 1000004, 1000004)]:
            self.set_sizes(batch=batch, h=h, w=w)
            memory = ask("memory", UNET, "-i", f"{batch},{h},{w},3")
            peak = memory["peak"]
            self.assertIn(f"({peak['bytes']:,} bytes), at {peak['at'][0]['node']} (", self.text("#peak"))
            self.assertIn(f"({memory['output_total']['bytes']:,} bytes)", self.texts("#totals dd")[-1])
            live = [(row.split()[0], row.split("(")[-1]) for row in self.texts("#live .row")]
            tensors = peak["at"][0]["live"]
            self.assertEqual(live, [(one["id"], f"{one['bytes']:,} bytes)") for one in tensors])

    def test_marks_operators_of_unknown_size(self) -> None:
        self.open(CUSTOM, "-i", "n,h,w,c")
        self.assertIn("Shaded: 2 operators", self.text("#unknown-legend"))
        self.assertEqual(self.query("#unknown-area", "e.getBBox().width"), [2])
        self.query("#plot", "e.focus()")
        self.press(Keys.END)
        self.assertIn("besides 1 tensor of unknown size, at last", self.text("#readout"))
        self.assertIn("unknown size", self.text("#live"))

    def test_a_click_at_the_edge_selects_the_operator_there(self) -> None:
        self.open(chain(201), "-i", "n")
        [[plot, width, _]] = self.query("#plot", "[e, e.clientWidth, void e.scrollIntoView({block: 'center'})]")
        steps = [step["node"] for step in ask("memory", *self.question)["operators"]]
        for step in [0, 1, len(steps) - 2, len(steps) - 1]:
            offset = round(width * ((step + 0.5) / len(steps) - 0.5))
            ActionChains(BROWSER, duration=0).move_to_element_with_offset(plot, offset, 0).click().perform()
            self.assertEqual(self.text("#readout a"), steps[step])

    def test_numbers_tflite_operators(self) -> None:
        self.open(CLASSIFIER, "-i", "1,64,64,3")
        self.assertEqual(self.text("#peak"), "Peak: at least 80.0 KiB (81,920 bytes), at operator 0 (CONV_2D)")


class CostTest(PageTest):
    def test_follows_the_boxes(self) -> None:
        self.open(UNET, "-i", "batch,h,w,3", address="#batch=2&h=64&w=96")
        cost = ask("cost", UNET, "-i", "2,64,96,3")
        self.assertEqual(
            [text.split()[0] for text in self.texts("#cost-totals b")], [f"{cost['parameters']:,}", f"{cost['macs']:,}"]
        )
        costliest = max(cost["operators"], key=lambda operator: operator["macs"])
        self.assertIn(f"{100 * costliest['macs'] / cost['macs']:.1f}%", self.texts("#cost-operators .row")[0])
        widths = self.query("#cost-operators .meter", "e.offsetWidth / e.parentNode.offsetWidth")
        self.assertAlmostEqual(widths[0], costliest["macs"] / cost["macs"], delta=0.01)
        self.click("#cost-operators a")
        self.assertEqual(self.selected(), f"{costliest['op']} {costliest['node']}")
        facts = f"Multiply-adds 576*batch*h*w = {costliest['macs']:,} Parameters {costliest['parameters']:,}"
        self.assertIn(facts, self.text("#details"))

    def test_leaves_out_a_branch_that_the_sizes_rule_out(self) -> None:
        for model in SIZE_BRANCH, SIZE_SWITCH:
            for n, m, runs in (10, 20, False), (40, 40, True):
                self.open(model, "-i", "n,m", address=f"#n={n}&m={m}&_search=square")
                self.assertEqual("does not run at these sizes" in self.text("a.tensor"), not runs)
                macs = ask("cost", *self.question, "--bind", f"n={n},m={m}")["macs"]
                self.assertIn(f"at most {macs:,}", self.text("#cost-totals"))
                self.assertIn("in the worst case", self.text("#peak"))
                self.assertEqual("square" in self.text("#peak"), runs)

    def test_shows_each_term_of_the_total(self) -> None:
        self.open(ATTENTION, "-i", "n,d", "-i", "d,d", address="#n=128&d=8")
        self.assertCountEqual(
            [term.lstrip("+ ") for term in self.texts("#cost-totals p")], ["n*n*d = 131,072", "n*d*d = 8,192"]
        )

    def test_lists_what_is_unknown(self) -> None:
        self.open(CUSTOM, "-i", "n,h,w,c")
        [unknown] = ask("cost", *self.question)["unknown"]
        self.assertEqual(self.text("#cost-unknown"), f"mine (Mine) {unknown['reason']}")
        self.assertIn("besides the unknown below", self.text("#cost-totals"))


class LayoutTest(PageTest):
    def lines(self, selector: str) -> set[int]:
        """The numbers of lines that the elements take."""
        return set(self.query(selector, "Math.round(e.getBoundingClientRect().height / 19)"))

    def test_fits_a_phone(self) -> None:
        self.open(UNET, "-i", "batch,h,w,3", address="#h=252&w=256&_tensor=up1/concat:0")
        for width in [390, 360]:
            self.resize(width)
            self.settle()
            self.assertEqual(self.query("html", "e.scrollWidth <= e.clientWidth"), [True])
            self.assertEqual(self.lines(".value"), {1})
            shown = "#readout a, #tensors .whole, #graph .box, #graph .whole"
            self.assertLess(max(self.query(shown, "e.getBoundingClientRect().right")), width)
            self.assertEqual(self.query("#readout, #tensors", "e.scrollWidth <= e.clientWidth"), [True, True])

    def test_names_use_the_room_that_there_is(self) -> None:
        name = "encoder/layer_0/attention/output/rearranged"
        self.open(CUSTOM.replace("whole", name), "-i", "n,h,w,c")
        self.assertIn(name, self.text("#valid"))
        self.assertEqual(self.lines("#valid a"), {1})

    def test_follows_the_colour_scheme(self) -> None:
        self.open(UNET)
        [red] = self.query("body", "parseInt(getComputedStyle(e).backgroundColor.slice(4))")
        self.assertEqual(red < 128, BROWSER.name == "firefox")


if __name__ == "__main__":
    start, TSHAPE = browsers.START[sys.argv.pop(1)], sys.argv.pop(1)
    with tempfile.TemporaryDirectory() as folder, start() as BROWSER:
        FOLDER = Path(folder)
        BROWSER.script.pin(NOTE_FAULTS)
        unittest.main()
