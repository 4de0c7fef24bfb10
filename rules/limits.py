"""What each number may be. Forms, the API and the database all take their bounds from here."""

DICE_COUNT = range(1, 21)
DICE_SIDES = range(2, 101)
THROW_NUMBER = range(10_000)
MAX_THROW_TERMS = 10
THROW_LENGTH = 100
SCORE = range(100)
RANK = range(11)
MODIFIER = range(-99, 100)
EXHAUSTION_PENALTY = range(21)

HEADS = range(1, 1001)
FREE_ROUNDS = range(21)
SIDE_PENALTY = range(100)
TERRAIN = range(10, 51)
ADJUSTMENT = range(-9999, 10000)

GENERATED_FOES = range(1, 201)
SEED = range(-(2**63), 2**64)

MAX_MODIFIERS = 200
MAX_ROWS = 200
