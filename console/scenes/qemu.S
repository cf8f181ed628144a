/* Runs the function ENTRY as a Linux program, for qemu-mipsel. */
        .text
        .globl  __start, wend_write, count_from_here, count_to_here
__start:
        addiu   $sp, $sp, -16
        jal     ENTRY
        move    $a0, $v0
        li      $v0, 4001       /* exit */
        syscall

wend_write:
        move    $a2, $a1
        move    $a1, $a0
        li      $a0, 1
        li      $v0, 4004       /* write */
        syscall
        jr      $ra

/* The emulator's log names the function of each instruction, and these two mark what is to be counted. */
        .type   count_from_here, @function
count_from_here:
        jr      $ra
        .size   count_from_here, . - count_from_here

        .type   count_to_here, @function
count_to_here:
        jr      $ra
        .size   count_to_here, . - count_to_here
