import io


def written(write, *arguments):
    file = io.BytesIO()
    write(file, *arguments)
    return file.getvalue()
