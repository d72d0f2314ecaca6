# Any Debian image that has Python 3.11 or later, with its headers, will do.
ARG BASE=python:3.11-slim-bookworm

FROM ${BASE} AS build
RUN apt-get update \
    && apt-get install --yes --no-install-recommends gcc libc6-dev \
    && rm -rf /var/lib/apt/lists/*
WORKDIR /source
COPY constraints.txt ./
# The build tools get an environment of their own, and so stay out of the image.
RUN python3 -m venv /opt/build \
    && python3 -m venv /opt/dealwise \
    && /opt/build/bin/pip install --no-cache-dir --constraint constraints.txt setuptools Cython
COPY . .
RUN /opt/build/bin/pip wheel --no-cache-dir --no-build-isolation --no-deps --wheel-dir /wheels . \
    && /opt/dealwise/bin/pip install --no-cache-dir --constraint constraints.txt /wheels/*.whl

FROM ${BASE}
# Redis is for `dealwise serve` without a REDIS_URL.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends redis-server \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --create-home --home-dir /data --skel /dev/null dealwise
COPY --from=build /opt/dealwise /opt/dealwise
ENV PATH=/opt/dealwise/bin:$PATH DEALWISE_HOST=0.0.0.0 DEALWISE_DATA_DIR=/data
USER 10001
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["dealwise"]
CMD ["serve"]
