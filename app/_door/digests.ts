export const MYSQL_AWAY_DIGEST = "mysql_away";
