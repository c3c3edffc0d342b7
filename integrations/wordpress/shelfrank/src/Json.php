<?php

declare( strict_types=1 );

namespace Shelfrank;

defined( 'ABSPATH' ) || exit;

/** Reads the parts of a decoded answer. Each method throws a Failure if its part has another shape. */
final class Json {
	/**
	 * @param mixed $value
	 * @return array<string, mixed>
	 */
	public static function object( $value ): array {
		self::expect( is_array( $value ) && array_values( $value ) !== $value );
		return $value;
	}

	/**
	 * @param mixed $value
	 * @return mixed[]
	 */
	public static function items( $value, int $most ): array {
		self::expect( is_array( $value ) && array_values( $value ) === $value && count( $value ) <= $most );
		return $value;
	}

	/** @param mixed $value */
	public static function text( $value ): string {
		self::expect( is_string( $value ) && strlen( $value ) <= 4000 );
		return $value;
	}

	/** @param mixed $value */
	public static function number( $value, int $least, int $most ): int {
		self::expect( is_int( $value ) && $value >= $least && $value <= $most );
		return $value;
	}

	/**
	 * A product that came from WooCommerce has its post's ID in shelfrank. Any other, such as a till's "12-B", gives 0.
	 *
	 * @param mixed $value
	 */
	public static function post_id( $value ): int {
		return preg_match( '/^[1-9]\d{0,17}$/D', self::text( $value ) ) ? (int) $value : 0;
	}

	/** @throws Failure */
	public static function expect( bool $holds ): void {
		if ( ! $holds ) {
			throw new Failure( Failure::NONSENSE );
		}
	}
}
