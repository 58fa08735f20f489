grammar Calculator;

program   : statement* EOF ;
statement : NAME '=' sum ';' | 'print' sum ';' | 'while' sum '{' statement* '}' ;
sum       : sum ('*' | '/') sum | sum ('+' | '-') sum | '-' sum | '(' sum ')' | NAME | NUMBER ;

NAME   : [a-zA-Z_] [a-zA-Z_0-9]* ;
NUMBER : [0-9]+ ('.' [0-9]+)? ;
SPACE  : [ \t\r\n]+ -> skip ;
