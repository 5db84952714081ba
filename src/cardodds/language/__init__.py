"""The question language: from a question's text to a typed tree, which the engine counts.

Start at `question.read_question`, which takes three steps:

1. `lexer` splits the text into tokens, each with its `place` for error messages.
2. `syntax` parses them by `grammar.lark`, knowing nothing of games.
3. `checker` gives the syntax its meaning in a game, as the `Expr` of `tree`.

To add a function, describe it in `vocabulary.BUILT_INS` and check it in `functions.FUNCTIONS`.
To add a form of expression, write its grammar rule and enter it in `checker.RULES`.
"""
