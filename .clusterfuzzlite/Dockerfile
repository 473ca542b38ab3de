FROM gcr.io/oss-fuzz-base/base-builder
COPY --from=mambaorg/micromamba:2 /bin/micromamba /usr/local/bin/
COPY . $SRC/tshape
WORKDIR $SRC/tshape
COPY .clusterfuzzlite/build.sh $SRC/
