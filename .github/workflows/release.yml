# Publishes the pocket edition, builds both downloads with its address, and attaches them to a
# draft release. The site goes live at once. In the repository's settings, first choose GitHub
# Actions as the source of Pages, and let tags v* deploy to the github-pages environment.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

concurrency: pages

jobs:
  site:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.13"
      - uses: actions/setup-node@v7
        with:
          node-version: 22
          package-manager-cache: false
      - name: The tag is the app's version
        run: test "$GITHUB_REF_NAME" = "v$(python -c 'import trainer_app; print(trainer_app.__version__)')"
      - run: pip install .
      - run: yams site -o public
      - uses: actions/upload-pages-artifact@v5
        with:
          path: public

  publish:
    needs: site
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    outputs:
      address: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v5

  downloads:
    needs: publish
    runs-on: ubuntu-latest
    permissions:
      contents: write
    env:
      SITE: ${{ needs.publish.outputs.address }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.13"
      - uses: mamba-org/setup-micromamba@v3
      - run: python scripts/bundle.py windows --site "$SITE" -o dist/Yams-windows.zip
      - run: python scripts/bundle.py linux --site "$SITE" -o dist/Yams-linux.zip
      - run: gh release create "$GITHUB_REF_NAME" dist/*.zip --draft --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
