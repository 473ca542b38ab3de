import unittest

from .check import Case
from .compare import Kind, Verdict
from .formula import Formula, substitute
from .graph import Data, Graph, Node, Region, Tensor
from .row import row, sketch
from .runtime import End, Outcome
from .shrink import shrink

N, M = Formula("n"), Formula("m")


def tensor(name, dtype="float32"):
    return Tensor(name, 0, dtype)


def node(name, op, *sources, **attributes):
    return Node(name, op, tuple(map(tensor, sources)), ("float32",), attributes)


def check(graph, bindings):
    """Each operator keeps the shape of its first operand. tshape is wrong about Buggy from 3 rows on."""
    (binding,) = bindings
    shapes = {name: tuple(substitute(size, binding) for size in data.shape) for name, data in graph.inputs.items()}
    for each in graph.nodes:
        shapes[each.name] = shapes[each.operands[0].source]
    is_wrong = any(each.op == "Buggy" and shapes[each.name] >= (3,) for each in graph.nodes)
    outcome = Outcome(End.RAN, tuple(("float32", shapes[each.name]) for each in graph.nodes))
    return [Case(graph, binding, outcome, Verdict(Kind.WRONG_SHAPE if is_wrong else Kind.EXACT), None)]


class ShrinkTest(unittest.TestCase):
    def test_leaves_the_faulty_node_at_the_least_sizes(self):
        inputs = {"x": Data((N, M), dtype="float32"), "y": Data((M,), dtype="float32")}
        nodes = (
            node("a", "Add", "x", "y"),
            node("b", "Neg", "y"),
            node("c", "Buggy", "a", flag=True),
            node("d", "Mul", "c", "b"),
        )
        (case,) = check(Graph(inputs, nodes), [{"n": 9, "m": 4}])
        small = shrink(case, check, lambda other: other.fault is not None)
        self.assertEqual(row(small), '{"Buggy(f32[3], out=f32)", "[3]"},')


class SketchTest(unittest.TestCase):
    def branch(self, **attributes):
        regions = (Region((), (node("a", "Neg", "x"),), (tensor("a"),)), Region((), (), (tensor("x"),)))
        inputs = {"p": Data((), dtype="bool"), "x": Data((N,), dtype="float32")}
        return Graph(inputs, (Node("t", "If", (tensor("p", "bool"),), ("float32",), attributes, regions=regions),))

    def test_functions_are_given_what_they_capture(self):
        self.assertEqual(
            sketch(self.branch()),
            "def tr0(x) { a = Neg(x, out=f32); a } def tr1(x) { x } If(bool[], f32[n], @tr0, @tr1, out=f32)",
        )

    def test_dataflow_switches_what_a_branch_captures(self):
        text = sketch(self.branch(dataflow=True))
        self.assertIn("tf1, tf1_1 = Switch(f32[n], p, out=[f32,f32]);", text)
        self.assertIn("a = Neg(tf1_1, ^tf2, out=f32);", text)
        self.assertIn("Merge(a, tf1, out=[f32,i32]);", text)
