<?php

declare( strict_types=1 );

namespace Shelfrank;

defined( 'ABSPATH' ) || exit;

/** A shelf that a page can show. */
final class Shelf {
	public const BEST_SELLERS    = 'best-sellers';
	public const TRENDING        = 'trending';
	public const BOUGHT_TOGETHER = 'bought-together';

	public const MAX_SIZE = 100;

	public string $handle;
	public string $title;
	/** The server's ListKind: BEST_SELLERS, TRENDING or TOGETHER. */
	public string $kind;
	public int $size;
	/** False for a standard shelf that the shop has not saved. It shows the plain list, and has no results. */
	public bool $saved;

	public function __construct( string $handle, string $title, string $kind, int $size, bool $saved ) {
		$this->handle = $handle;
		$this->title  = $title;
		$this->kind   = $kind;
		$this->size   = $size;
		$this->saved  = $saved;
	}

	/**
	 * The shelves that every shop can show. A saved shelf with the same handle takes the place of one.
	 *
	 * @return array<string, self> By handle.
	 */
	public static function standard(): array {
		return [
			self::BEST_SELLERS    => new self( self::BEST_SELLERS, 'Best sellers', 'BEST_SELLERS', 8, false ),
			self::TRENDING        => new self( self::TRENDING, 'Trending now', 'TRENDING', 8, false ),
			self::BOUGHT_TOGETHER => new self( self::BOUGHT_TOGETHER, 'Often bought together', 'TOGETHER', 4, false ),
		];
	}

	public static function is_handle( string $text ): bool {
		return (bool) preg_match( '/^[a-z0-9][a-z0-9_-]{0,62}$/D', $text );
	}

	/** The standard titles are English on the server too, so they are translated until the shop changes them. */
	public function heading(): string {
		$translations = [
			'Best sellers'          => __( 'Best sellers', 'shelfrank' ),
			'Trending now'          => __( 'Trending now', 'shelfrank' ),
			'Often bought together' => __( 'Often bought together', 'shelfrank' ),
		];
		return $translations[ $this->title ] ?? $this->title;
	}

	public function is_together(): bool {
		return $this->kind === 'TOGETHER';
	}
}
