"""Random shapes for agreement.py, small enough for pairs to match often."""

from random import Random

Sizes = list[int | None] | None

INTEGERS = [f"{sign}int{bits}" for sign in ("", "u", "q") for bits in (8, 16, 32)] + ["int64", "uint64", "uint4"]
FLOATS = ["float16", "bfloat16", "float32", "float64", "float8_e5m2", "float8_e4m3fn", "complex64", "complex128"]
DTYPES = [*INTEGERS, *FLOATS, "quint8", "quint16", "bool", "string", "resource", "variant"]
XLA_INTEGERS = [f"{sign}{2**power}" for sign in "su" for power in range(7)]
XLA_BYTE_FLOATS = ["f8e5m2", "f8e4m3", "f8e3m4", "f8e4m3fn", "f8e4m3fnuz", "f8e4m3b11fnuz", "f8e5m2fnuz", "f8e8m0fnu"]
XLA_TYPES = [*XLA_INTEGERS, *XLA_BYTE_FLOATS, "pred", "f4e2m1fn", "f16", "bf16", "f32", "f64", "c64", "c128"]
SMALL: list[int | None] = [None, None, 0, 1, 1, 2, 3, 12]


def sizes(random: Random) -> Sizes:
    return None if random.random() < 0.05 else random.choices(SMALL, k=random.randrange(9))


def extreme_sizes(random: Random) -> Sizes:
    """Some overflow, some are invalid, and some pass the limit of rank."""
    if random.random() < 0.02:
        return [1] * random.randint(253, 256)
    return random.choices([None, -2, 0, 1, 2, 3, 7, 65535, 2**31, 2**32, 2**62, 2**63 - 1], k=random.randrange(4))


def pair(random: Random) -> tuple[Sizes, Sizes]:
    first = sizes(random)
    if first is None or random.random() < 0.3:
        return first, sizes(random)
    return first, [random.choice(SMALL) if random.random() < 0.3 else size for size in first[random.random() < 0.2 :]]


def reshape(random: Random) -> tuple[Sizes, Sizes]:
    choices: list[int | None] = [0, 1, 1, 2, 2, 2, 3, 4, 6]
    return random.choices(choices, k=random.randrange(5)), random.choices([*choices, -1, -1, -1], k=random.randrange(4))


def nested_list(random: Random) -> object:
    def build(lengths: list[int]) -> object:
        if random.random() < 0.03:
            lengths = [random.randrange(4) for _ in range(random.randrange(2))] + lengths[1:]
        return [build(lengths[1:]) for _ in range(lengths[0])] if lengths else 1

    return build([random.randrange(4) for _ in range(random.randrange(5))])


def xla_layout(random: Random, rank: int) -> str:
    axes = random.sample(range(rank), rank)
    if axes and random.random() < 0.03:
        axes[0] = rank
    tiles = ["(8)", "(8,128)", "(2,1)", "(*,2,4)", "(3,5,2)"]
    parts = ["T" + "".join(random.choices(tiles, k=random.randint(1, 2))), f"L({random.choice([1, 7, 1024])})"]
    parts += [f"E({random.choice([0, 2, 4, 32])})", f"S({random.randrange(3)})"]
    parts += [f"SC({random.randrange(rank)}:1,2)"] if rank else []
    chosen = "".join(part for part in [*parts, "M(16)"] if random.random() < 0.25)
    return f"{{{','.join(map(str, axes))}:{chosen}}}" if chosen or not rank else f"{{{','.join(map(str, axes))}}}"


def xla_shape(random: Random, layouts: bool, depth: int = 0) -> str:
    kind = random.random()
    if kind < 0.15 and depth < 3:
        return f"({', '.join(xla_shape(random, layouts, depth + 1) for _ in range(random.randrange(8)))})"
    if kind < 0.2:
        return "token[]"
    extents = random.choices(["0", "1", "2", "3", "5", "9", "130", "<=4", "<=96", "?"], k=random.randrange(5))
    return f"{random.choice(XLA_TYPES)}[{','.join(extents)}]{xla_layout(random, len(extents)) if layouts else ''}"
