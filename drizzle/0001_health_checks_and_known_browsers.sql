CREATE TABLE `known_browsers` (
	`user_id` varbinary(64) NOT NULL,
	`digest` varbinary(64) NOT NULL,
	CONSTRAINT `known_browsers_user_id_digest_pk` PRIMARY KEY(`user_id`,`digest`)
);
--> statement-breakpoint
CREATE TABLE `health_checks` (
	`singleton` tinyint NOT NULL,
	`checks` bigint unsigned NOT NULL,
	CONSTRAINT `health_checks_singleton` PRIMARY KEY(`singleton`)
);
--> statement-breakpoint
ALTER TABLE `users` ADD `disabled` boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE `known_browsers` ADD CONSTRAINT `known_browsers_user_id_users_id_fk` FOREIGN KEY (`user_id`) REFERENCES `users`(`id`) ON DELETE cascade ON UPDATE no action;