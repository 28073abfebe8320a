// note
+incdir+.+inc
+define+A=1+B
-I . -DC=2 /* x */
-y . +libext+.sv
-v a.sv
"a.sv" $(FUZZ_TARGET)/../a.sv ${FUZZ_TARGET} # end
-F a.f
