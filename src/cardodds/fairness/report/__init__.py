"""What an audit found, as text, JSON and a page."""
