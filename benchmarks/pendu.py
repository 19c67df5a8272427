"""How many words the computer finds before it hangs: words of its lexicon, and words withheld from it.

python benchmarks/pendu.py [--words 1000]
"""

import argparse
import statistics
import sys
import time
from random import Random

from marelle.pendu.lexicon import Lexicon, installed_lexicon
from marelle.pendu.opponent import choose_letter
from marelle.pendu.picker import classroom_words
from marelle.pendu.rules import Phase, without_accents

TARGET = 0.98


def play(lexicon, word):
    phase = Phase(word)
    while not phase.over:
        phase = phase.guess(choose_letter(lexicon, phase.masked, phase.tried).letter)
    return phase


def measure(title, lexicon, words):
    start = time.process_time()
    phases = [play(lexicon, word) for word in words]
    per_letter = (time.process_time() - start) / sum(len(phase.tried) for phase in phases)
    found = sum(phase.found for phase in phases)
    print(
        f"{title}: {found} of {len(words)} found ({found / len(words):.1%}), "
        f"{statistics.mean(phase.mistakes for phase in phases):.2f} mistakes a word, "
        f"{per_letter * 1000:.0f} ms a letter"
    )
    return found / len(words)


def measure_withheld(title, lexicon, words):
    measure(title, Lexicon(set(lexicon.words) - set(words)), words)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--words", type=int, default=1000)
    count = parser.parse_args().words
    start = time.process_time()
    lexicon = installed_lexicon()
    print(f"lexicon: {len(lexicon.words)} words, loaded in {time.process_time() - start:.2f} s")
    sample = Random(0).sample(lexicon.words, count)
    # The lexicon is mostly long conjugated verbs. The classroom's words are short nouns, as players pick: harder.
    classroom = [without_accents(word.text) for word in classroom_words()]
    classroom = Random(0).sample(classroom, min(count, len(classroom)))
    rate = measure(f"lexicon words (target: {TARGET:.0%})", lexicon, sample)
    measure_withheld("the same, withheld", lexicon, sample)
    measure("classroom words", lexicon, classroom)
    measure_withheld("the same, withheld", lexicon, classroom)
    return 0 if rate >= TARGET else "Target missed."


if __name__ == "__main__":
    sys.exit(main())
