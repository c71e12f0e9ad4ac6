"""The links that go from school to home: a child's, and a class's homework."""
