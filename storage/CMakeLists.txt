cohort_layer(storage storage USES circuit LIBRARIES SQLite::SQLite3)
