"""The steps of the first start: a password, the class list, how the children play."""
