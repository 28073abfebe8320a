cohort_layer(portfolio engines/portfolio USES certify ic3 car bounded reduce reuse liveness abstraction)
