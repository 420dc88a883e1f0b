"""One module a page. Pages only arrange."""
