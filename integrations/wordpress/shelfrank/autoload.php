<?php

declare( strict_types=1 );

defined( 'ABSPATH' ) || exit;

spl_autoload_register(
	static function ( string $name ): void {
		if ( preg_match( '/^Shelfrank\\\\(\w+)$/', $name, $parts ) && is_file( __DIR__ . "/src/$parts[1].php" ) ) {
			require __DIR__ . "/src/$parts[1].php";
		}
	}
);
