CXEVAL ?= cxeval

crc: crc.cpp crc_table.h
	$(CXX) crc.cpp -o $@

crc_table.h: tables.cpp
	$(CXEVAL) $< --emit=c -e crc_table -o $@ -MD -MP

-include crc_table.d
