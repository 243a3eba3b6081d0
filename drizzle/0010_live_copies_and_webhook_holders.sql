CREATE TABLE `liveness` (
	`singleton` tinyint NOT NULL,
	`is_live` boolean NOT NULL,
	`origin` enum('restored','copied','declared'),
	`taken_at_ms` bigint,
	`claim` varbinary(16) NOT NULL,
	`home_database` varbinary(12) NOT NULL,
	`home_server` varbinary(12) NOT NULL,
	`home_host` varbinary(12) NOT NULL,
	`home_files` varbinary(12) NOT NULL,
	CONSTRAINT `liveness_singleton` PRIMARY KEY(`singleton`)
);
--> statement-breakpoint
ALTER TABLE `webhooks` ADD `holder` varbinary(72);--> statement-breakpoint
ALTER TABLE `webhooks` ADD `holder_actor` varbinary(400);--> statement-breakpoint
ALTER TABLE `webhooks` ADD `access_lost` enum('key_revoked','owner_removed');--> statement-breakpoint
ALTER TABLE `webhooks` ADD `secret_holder` varbinary(72);--> statement-breakpoint
ALTER TABLE `webhooks` ADD `is_secret_exposed` boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE `webhooks` ADD `waited_ms` int DEFAULT 0 NOT NULL;