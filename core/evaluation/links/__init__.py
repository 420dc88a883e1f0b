"""How well models tell who engages, and who follows whom: under the paper's protocol, and for new posts."""
