"""The words in which people play cards, as regular expressions."""

PLAY = (
    "(?:re)?(?:play|deploy|launch)|settle|build|coloni[sz]e|cast|use|throw|drop|"
    "(?:bring|send) in|put down"
)
FIT = "fit|attach|equip|put|give|mount|install|add"
ATTACK = (
    "(?:attack|shoot|fire|target|hit|kill|finish(?: off)?|take out|focus(?: fire)?|aim|"
    "go(?:es)? (?:for|after))s?"
)
AT = "at|on|vs?|against|into|-*>"
TO = "(?:go(?:es)? )?(?:to|on|onto|for)|-+>"
THE = "the|an?|another|my|their|his|her|(?:the )?enemy(?:'?s)?"
AND = r"(?:, ?)?(?:and|&|\+|plus)|,"
BREAK = r"(?:[,.;!] ?)*(?:and then|and|then|[&+])|[,.;!]+"
SAME_TARGET = "too|as well|(?:the )?same(?: target)?"
CLOSE = "end(?: turn)?|done|advance|redraw|pass"
VERB = f"{PLAY}|{FIT}|{ATTACK}|keep|discard"
DONT = f"(?:don'?t|do not) (?:{PLAY}|{FIT})"
SAVE = "save|no|hold (?:back|on ?to)|hold(?= the )|hang on ?to"
EXCEPT = ",? (?:but not|but|except(?: for)?|apart from|without) "
COUNTS = {"one": 1, "two": 2, "both": 2, "three": 3, "four": 4}
NUMBER = f"[1-9]|{'|'.join(COUNTS)}"
PHRASES = {
    r"^(?:(?:ugh|ok|okay|now|just|please|pls),? )+": "",
    r"(?: for (?:now|later)|,? (?:please|pls|thanks|thx|now|lol|haha))\b": "",
    rf"\b((?:{PLAY}) (?:all|everything)) (?=(?:{VERB}|advance)\b)": r"\1, ",
    "(?<=attack )everything": "all",
    "(?<=advance),? i (?:guess|think|suppose)": "",
    rf"\b(?:just|also|let'?s|i'?ll|i will) (?=(?:{VERB}|advance)\b)": "",
    rf"(?<=\d )both (?={ATTACK} )": "",
    r"[,.!] (?:that'?s (?:it|all)|finish (?:him|them)(?: off)?)[.!]*$": "",
    rf",? but (?=(?:{VERB}|{DONT}|{SAVE}|only) )": ", ",
    r"(?<=advance),? but (?=[a-z]\d+ [a-z]{2})(?!h\d)": ", ",
    f"(?<=advance){EXCEPT}": ", save ",
    f"((?:{PLAY}) (?:all|every)[a-z ]*?){EXCEPT}": r"\1, don't play ",
}
"""Each regular expression, with what is put for it before a line is parted."""
