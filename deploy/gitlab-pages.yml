# Publishes the pocket edition to GitLab Pages.
# In your copy of Yams, save it as .gitlab-ci.yml, and open Pages to everyone under
# Settings > General > Visibility. The site holds no pupil's data.
pages:
  image: node:22-bookworm
  rules:
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
  script:
    - apt-get update && apt-get install -y python3-venv
    - python3 -m venv /tmp/yams
    - /tmp/yams/bin/pip install .
    - /tmp/yams/bin/yams site -o public
    # GitLab Pages compresses nothing itself, but serves a .gz that lies beside a file.
    - find public -type f ! -name '*.gz' -exec gzip --best --keep --force {} +
  artifacts:
    paths: [public]
