#import this is ( not a module
