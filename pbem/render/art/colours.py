"""The paints. Things that must be told apart also differ in shape or in lightness."""

VOID = "#080c10"
PANEL = "#18202a"
INK = "#04060a"
WHITE = "#f8f8f8"
PALE = "#c4d0dc"
STEEL = "#8494a4"
STENCIL = "#98a8b8"
IRON = "#586878"
DECK = "#384450"
DECK_LIT = "#44525e"
SEAM = "#242c36"
HULL = "#1c2430"

ARMOUR = "#4c98f0"
ARMOUR_LIT = "#a8d4fc"
ARMOUR_DARK = "#1c4c98"
HIDE = "#a850d0"
HIDE_LIT = "#e4a8f8"
HIDE_DARK = "#481868"
BONE = "#f4e8cc"
SIGNAL = "#60f0a8"
SIGNAL_DARK = "#083c2c"
AMBER = "#fcc830"
BRASS = "#a87818"
FIRE = "#f87818"
EMBER = "#b82c14"
CYAN = "#68e4f8"

PAINTS = tuple(value for name, value in dict(globals()).items() if name.isupper())


def faded(colour: str, opacity: float) -> str:
    return f"{colour}{round(opacity * 255):02x}"
