"""Show the working: derive an answer as a few cases, each a product of choices."""
