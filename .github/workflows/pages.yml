name: Web page

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages
  cancel-in-progress: false

jobs:
  build:
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pages: read
    outputs:
      has_pages: ${{ steps.pages.outputs.is_on }}
    steps:
      - uses: actions/checkout@v4
      # Pages is off in a new repository and in every fork.
      - name: Ask whether Pages takes its site from workflows
        id: pages
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          if [ "$(gh api "repos/$GITHUB_REPOSITORY/pages" --jq .build_type)" = workflow ]; then
            echo "is_on=true" >> "$GITHUB_OUTPUT"
          else
            echo "::notice::The page is built but not published. To publish it, set Settings, Pages, Source to GitHub Actions."
          fi
      - name: Build
        run: scripts/build-web
      - uses: actions/upload-pages-artifact@v3
        with:
          path: target/web

  publish:
    needs: build
    if: needs.build.outputs.has_pages == 'true'
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
