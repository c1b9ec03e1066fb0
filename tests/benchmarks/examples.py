"""How clean the examples are, beside a concordance's first line, and what they cost.

python -m tests.benchmarks.examples WORKSPACE [EXPRESSIONS_FILE]

Without a file it takes an even sample of the candidates. "Clean" is a check of form alone, and of
much that the selection itself looks at: read the sentences too.
"""

import re
import sys
import time
from pathlib import Path

from mwe_explorer.engine import Workspace

SAMPLE = 300
SENTENCE = re.compile(r"""["“„‘']?(\w)[^\[\]()]*[.!?]["”“’']?""")


def is_clean(text):
    found = SENTENCE.fullmatch(text)
    return bool(found) and found[1].isupper() and 6 <= len(text.split()) <= 30


def main(folder, file=None):
    workspace = Workspace(folder)
    candidates = workspace.lists.candidates.expressions
    sample = candidates[:: 1 + len(candidates) // SAMPLE]
    expressions = Path(file).read_text("utf-8").splitlines() if file else sample
    list(workspace.entries.first_examples(expressions[:1]))  # loads the classifier
    start = time.process_time()
    examples = [each.text for each in workspace.entries.first_examples(expressions) if each]
    seconds = time.process_time() - start
    lines = [uses.line(0) for uses in map(workspace.corpus.concordance, expressions) if len(uses)]
    first = [line.left + line.match + line.right for line in lines]
    print(f"{len(examples)} of {len(expressions)} expressions have a use")
    print(
        f"clean: {sum(map(is_clean, examples))} examples, {sum(map(is_clean, first))} first lines"
    )
    print(f"{1000 * seconds / len(expressions):.1f} ms of CPU an expression")


if __name__ == "__main__":
    main(*sys.argv[1:])
