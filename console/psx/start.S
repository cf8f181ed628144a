# Where a PS-X EXE begins. The BIOS has loaded the image, and set the stack pointer from the header.

	.set	noreorder
	.section .text.start, "ax", @progbits
	.globl	_start
_start:
	la	$t0, __bss_start
	la	$t1, __bss_end
1:	beq	$t0, $t1, 2f
	addiu	$t0, $t0, 4
	b	1b
	sw	$zero, -4($t0)
2:	jal	main
	addiu	$sp, $sp, -16		# A caller leaves room for four arguments.
3:	b	3b			# There is nothing to return to.
	nop

	.macro	bios_call name, number
	.globl	\name
\name:
	li	$t2, 0xA0		# The BIOS's first table of calls.
	jr	$t2
	li	$t1, \number
	.endm

	.text
	bios_call bios_printf, 0x3F
	bios_call memcpy, 0x2A		# The compiler calls these two for the sample. The runtime needs neither.
	bios_call memset, 0x2B
