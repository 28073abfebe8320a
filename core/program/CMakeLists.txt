cohort_layer(program core/program USES circuit)
