/* Packs a program as a PS-X EXE: a header of one CD sector, then the image, padded to whole sectors.
 * `objcopy -O binary` of the result is the file. */
ENTRY(_start)

SECTOR = 2048;
LOAD_ADDRESS = 0x80010000; /* The BIOS keeps the first 64 KB. */
STACK_TOP = 0x801FFF00;
STACK_BYTES = 64K;

SECTIONS {
  .header LOAD_ADDRESS - SECTOR : {
    LONG(0x582D5350) LONG(0x45584520) /* "PS-X EXE" */
    . = 0x10;
    LONG(_start) LONG(0)
    LONG(LOAD_ADDRESS) LONG(SIZEOF(.image))
    . = 0x30;
    LONG(STACK_TOP)
    . = SECTOR;
  }

  .image LOAD_ADDRESS : {
    *(.text.start)
    *(.text .text.* .rodata .rodata.* .data .data.* .sdata .sdata.*)
    . = ALIGN(SECTOR);
  }

  .bss (NOLOAD) : {
    __bss_start = .;
    *(.sbss .sbss.* .bss .bss.* COMMON)
    . = ALIGN(4);
    __bss_end = .;
  }

  .constructors : { KEEP(*(.init_array .init_array.* .ctors)) }
  /DISCARD/ : { *(*) }
}

ASSERT(__bss_end <= STACK_TOP - STACK_BYTES, "the program does not fit in the console's 2 MB")
ASSERT(SIZEOF(.constructors) == 0, "start.S runs no constructors; initialise each global with a constant")
