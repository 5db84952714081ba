"""The standard charts. Each is data, in `files/`, and is computed by `ask` when it is wanted."""
