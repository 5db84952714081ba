"""Reading a strategy's chart, in which neighbouring rows that agree are joined."""


def rule_at(grid, row, column):
    def holds(label, value):
        first, _, last = label.partition(" to ")
        return label == str(value) or (last and int(first) <= value <= int(last))

    (cells,) = (own for name, own in zip(grid.rows, grid.cells, strict=True) if holds(name, row))
    return cells[grid.columns.index(str(column))]
