FROM python:3.11-slim AS build
COPY . /source
RUN python -m venv /opt/cltc \
    && /opt/cltc/bin/pip install --no-cache-dir --constraint /source/constraints.txt '/source[ja]'

FROM python:3.11-slim
COPY --from=build /opt/cltc /opt/cltc
RUN useradd --create-home --uid 1000 cltc && install --directory --owner cltc --mode 700 /data
USER cltc
ENV PATH=/opt/cltc/bin:$PATH CLTC_HOME=/data PYTHONUNBUFFERED=1
VOLUME /data
EXPOSE 8000
CMD ["cltc", "serve", "--host", "0.0.0.0"]
