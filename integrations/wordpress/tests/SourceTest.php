<?php

declare( strict_types=1 );

namespace Shelfrank;

use PHPUnit\Framework\TestCase;
use ReflectionClass;

/** What PHP_CodeSniffer has no rule for. */
final class SourceTest extends TestCase {
	private const FOLDER = __DIR__ . '/../shelfrank';

	/** PHP 7.4 has neither mixed nor unions, so those stand in the comment. */
	public function test_everything_has_a_type(): void {
		$untyped = [];
		foreach ( glob( self::FOLDER . '/src/*.php' ) as $file ) {
			$class = new ReflectionClass( __NAMESPACE__ . '\\' . basename( $file, '.php' ) );
			foreach ( $class->getProperties() as $property ) {
				if ( $property->class === $class->name && ! $property->hasType() ) {
					$untyped[] = "$class->name::\$$property->name";
				}
			}
			foreach ( array_filter( $class->getMethods(), fn ( object $method ): bool => $method->class === $class->name ) as $method ) {
				$comment = (string) $method->getDocComment();
				if ( ! $method->isConstructor() && ! $method->hasReturnType() && strpos( $comment, '@return mixed' ) === false ) {
					$untyped[] = "$class->name::$method->name()";
				}
				foreach ( $method->getParameters() as $parameter ) {
					if ( ! $parameter->hasType() && ! preg_match( "/@param (mixed|\\S+\\|\\S+) +\\$$parameter->name\\b/", $comment ) ) {
						$untyped[] = "$class->name::$method->name(\$$parameter->name)";
					}
				}
			}
		}
		$this->assertSame( [], $untyped );
	}

	public function test_every_text_is_in_the_plugins_domain(): void {
		foreach ( glob( self::FOLDER . '/*/*.{php,js}', GLOB_BRACE ) as $file ) {
			$source = file_get_contents( $file );
			$this->assertSame( substr_count( $source, '__(' ), preg_match_all( '/__\( ?([\'"])(?:(?!\1).)+\1, \1shelfrank\1 ?\)/', $source ), $file );
		}
	}

	public function test_the_version_is_the_same_everywhere(): void {
		$source = file_get_contents( self::FOLDER . '/shelfrank.php' ) . file_get_contents( self::FOLDER . '/readme.txt' );
		preg_match_all( "/(?:Version: +|VERSION = '|Stable tag: )([\\d.]+)/", $source, $found );
		$this->assertSame( array_fill( 0, 3, $found[1][0] ), $found[1] );
	}
}
