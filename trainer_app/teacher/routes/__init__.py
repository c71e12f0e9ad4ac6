"""Downloads, and the other requests that the teacher's pages make."""
