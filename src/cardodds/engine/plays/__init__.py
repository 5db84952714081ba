"""Count every way that a play can go, making each choice as well as it can be made.

`compiling` lowers the play's steps to `operations` on the same graph as a question's. `counters`
and `layouts` find how little a state must remember at each, and `rows` holds tables of such states.
`exploring` goes forward to list the states that can occur, as a `chain`; `solving` goes backward
for their values, and forward again under the best options. Start at `weighing`, which calls them.

Cards are owed to a pile until something reads it, since an unread card is as good as one still in
the stock. A state is therefore just what the chooser knows.
"""
