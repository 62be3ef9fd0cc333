# For machines that cannot confine student code themselves. See docs/sandbox.md.
FROM python:3.11-slim-bookworm

RUN apt-get update \
    && apt-get install --yes --no-install-recommends swi-prolog-nox \
    && rm -rf /var/lib/apt/lists/*

COPY . /opt/ilp-grader
RUN pip install --no-cache-dir --constraint /opt/ilp-grader/requirements.lock /opt/ilp-grader

WORKDIR /course
ENTRYPOINT ["grader"]
CMD ["doctor"]
