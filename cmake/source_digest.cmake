# cmake -DSOURCES=<list> -DOUTPUT=<file> -P source_digest.cmake
#
# Writes a function that returns a digest of the given sources.
foreach(source ${SOURCES})
  file(SHA256 ${source} digest)
  string(APPEND digests ${digest})
endforeach()
string(SHA256 digest "${digests}")
file(WRITE ${OUTPUT} "namespace cohort {\nconst char* sourceDigest() { return \"${digest}\"; }\n}\n")
