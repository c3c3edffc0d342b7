<?php

declare( strict_types=1 );

namespace Shelfrank;

defined( 'ABSPATH' ) || exit;

/** The products that one shelf shows on this page. */
final class Picks {
	public const RANKED = 'RANKED';
	public const PINNED = 'PINNED';
	public const FILLED = 'FILLED';

	public string $heading;
	/** @var array<int, string> Why each is there, by post ID and in order. */
	public array $reasons;
	/** The saved shelf whose results its clicks count for, or ''. */
	public string $handle;

	/** @param array<int, string> $reasons */
	public function __construct( string $heading, array $reasons, string $handle ) {
		$this->heading = $heading;
		$this->reasons = $reasons;
		$this->handle  = $handle;
	}

	/** @return int[] */
	public function ids(): array {
		return array_keys( $this->reasons );
	}

	/**
	 * Makes a cart's list from the kept lists of its products, since no list of the cart itself could be ready in time.
	 *
	 * A product earns 1/n for being the nth ranked on a list, so one that is second on three lists (1.5) passes one
	 * that is first on one. Filling follows all that is ranked, and pins keep the positions of the first list that has them.
	 *
	 * @param array<int, string>[] $lists
	 * @return array<int, string>
	 */
	public static function merge( array $lists ): array {
		$scores = [];
		$filled = [];
		$pins   = [];
		foreach ( $lists as $list ) {
			foreach ( array_keys( $list, self::RANKED, true ) as $index => $id ) {
				$scores[ $id ] = ( $scores[ $id ] ?? 0 ) + 1 / ( $index + 1 );
			}
			$filled += array_intersect( $list, [ self::FILLED ] );
			$pins   += array_intersect_key( array_flip( array_keys( $list ) ), array_intersect( $list, [ self::PINNED ] ) );
		}
		$ranked = array_keys( $scores );
		usort( $ranked, fn ( int $a, int $b ): int => [ $scores[ $b ], $a ] <=> [ $scores[ $a ], $b ] );
		$merged = array_diff_key( array_fill_keys( $ranked, self::RANKED ) + $filled, $pins );
		asort( $pins );
		foreach ( $pins as $id => $position ) {
			$merged = array_slice( $merged, 0, $position, true ) + [ $id => self::PINNED ] + $merged;
		}
		return $merged;
	}
}
