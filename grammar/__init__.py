"""The Lark grammar of the rules language."""
