cohort_layer(base core/base USES fmt::fmt Threads::Threads LIBRARIES xxhash)
cohort_layer(circuit core/circuit USES base)
cohort_layer(formats core/formats USES circuit)
