# Builds both downloads, and attaches them to a draft release. It is linted, but has not been run.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: write

jobs:
  downloads:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - uses: mamba-org/setup-micromamba@v2
      - name: The tag is the app's version
        run: test "$GITHUB_REF_NAME" = "v$(python -c 'import trainer_app; print(trainer_app.__version__)')"
      - run: python scripts/bundle.py windows -o dist/Yams-windows.zip
      - run: python scripts/bundle.py linux -o dist/Yams-linux.zip
      - run: gh release create "$GITHUB_REF_NAME" dist/*.zip --draft --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
