"""Answers as text, Markdown, HTML, JSON, CSV and plots."""
