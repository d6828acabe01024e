| The inner loop of step 4: graphics_send_pairs(first pair, count) copies up to 511 pairs of long
| words to the Adage's data window. It jumps into a row of moves, so a word takes only its 20 clocks.

	.equ	DATA, 0xF58000
	.equ	PAIRS, 511

	.text
	.globl	graphics_send_pairs
	.type	graphics_send_pairs, @function
graphics_send_pairs:
	movea.l	4(%sp), %a0
	lea	DATA, %a1
	move.w	#PAIRS, %d0
	sub.w	10(%sp), %d0
	add.w	%d0, %d0
	add.w	%d0, %d0
	jmp	1f(%pc, %d0.w)
1:
	.rept	2 * PAIRS
	move.l	(%a0)+, (%a1)
	.endr
	rts
	.size	graphics_send_pairs, . - graphics_send_pairs
