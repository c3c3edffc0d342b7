<?php

declare( strict_types=1 );

namespace Shelfrank;

defined( 'ABSPATH' ) || exit;

use Throwable;

/**
 * Adds hooks that cannot break a page. If a callback throws, as it does when another plugin passes a value of the
 * wrong type, its output is dropped, the error goes to WooCommerce's log, and the page goes on without it.
 */
final class Hooks {
	/** A filter that fails leaves its value as it was. */
	public static function filter( string $hook, callable $callback, int $priority = 10 ): void {
		add_filter( $hook, fn ( ...$arguments ) => self::attempt( $callback, $arguments, $arguments[0] ?? null ), $priority, PHP_INT_MAX );
	}

	public static function action( string $hook, callable $callback, int $priority = 10 ): void {
		add_action( $hook, fn ( ...$arguments ) => self::attempt( $callback, $arguments, null ), $priority, PHP_INT_MAX );
	}

	/** Wraps the callback of a block or a shortcode, which then draws nothing if it fails. */
	public static function drawing( callable $callback ): callable {
		return fn ( ...$arguments ): string => self::attempt( $callback, $arguments, '' );
	}

	/**
	 * @param mixed[] $arguments
	 * @param mixed   $otherwise What to return if the callback throws.
	 * @return mixed
	 */
	private static function attempt( callable $callback, array $arguments, $otherwise ) {
		$buffers = ob_get_level();
		try {
			// Unlike a direct call under strict_types, this takes "12" for an int, as WordPress's own calls do.
			return call_user_func_array( $callback, $arguments );
		} catch ( Throwable $error ) {
			for ( $level = ob_get_level(); $level > $buffers; $level-- ) {
				ob_end_clean();
			}
			wc_get_logger()->error( "{$error->getMessage()} in {$error->getFile()}:{$error->getLine()}", [ 'source' => 'shelfrank' ] );
			return $otherwise;
		}
	}
}
