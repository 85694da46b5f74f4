"""Advice, checks and reviews as words, tables and HTML, for the terminal and the browser alike."""
